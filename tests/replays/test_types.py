from server.management.commands.write_types import type_files


def test_the_browsers_types_are_current():
    for path, text in type_files().items():
        assert path.read_text() == text, "run manage.py write_types"
