import subprocess

import pytest
from django.core.management import CommandError, call_command

from hearts.notation import MAX_BYTES
from tests.hearts.test_notation import RECORD
from tests.support.servers import MANAGE

HAND = RECORD[RECORD.index("Hand") :]


def score(tmp_path, data):
    (tmp_path / "game.txt").write_bytes(data.encode())
    call_command("score", tmp_path / "game.txt")


def test_one_line_a_hand_and_a_note_for_an_unfinished_one(tmp_path, capsys):
    score(tmp_path, RECORD + HAND + HAND[: HAND.index("5. ")])
    printed, noted = capsys.readouterr()
    assert printed == "4 0 5 7\n4 0 5 7\n0 0 13 0\n"
    assert "unfinished" in noted


def test_a_missing_or_huge_file_is_refused(tmp_path):
    with pytest.raises(CommandError, match="No such file"):
        call_command("score", tmp_path / "missing.txt")
    with pytest.raises(CommandError, match="over 1 MB"):
        score(tmp_path, RECORD + "#" * MAX_BYTES)


def test_a_wrong_record_on_standard_input_exits_1_with_its_line_and_prints_no_score():
    wrong = RECORD + HAND.replace("2. 3D", "2. 8H")
    done = subprocess.run([*MANAGE, "score", "-"], input=wrong, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stdout) == (1, "")
    assert "Line 36: Dee can't play the 8♥. Hearts are not broken yet." in done.stderr
