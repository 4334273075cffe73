import html
from io import BytesIO

import pytest
from playwright.sync_api import expect

from games.models import Event
from hearts.notation import MAX_BYTES
from replays.exchange.importing import SAVES
from replays.models import SavedImport
from tests.hearts.test_notation import FORMS, RECORD
from tests.support.browsers import PHONE, axe_violations
from tests.support.people import account, guest

WRONG = RECORD.replace("2. 3D", "2. 8H")


def upload(data):
    file = BytesIO(data)
    file.name = "game.txt"
    return file


def text_in_form(response):
    return html.unescape(response.text.split("<textarea")[1].split(">\n", 1)[1].split("</textarea>")[0])


def test_anyone_can_review_a_pasted_or_uploaded_record_and_nothing_is_stored(db, client):
    for fields in ({"record": FORMS["emoji"]}, {"file": upload(FORMS["byte-order mark"].encode())}):
        response = client.post("/import/", fields)
        assert response.status_code == 200
        assert '"mark":"blunder"' in response.text
    assert not Event.objects.exists()


@pytest.mark.parametrize("text", ["\n\n" + WRONG, WRONG.replace("Ada", "</textarea><b>")])
def test_a_wrong_record_gets_its_line_and_stays_in_the_form(db, client, text):
    for fields in ({"record": text}, {"record": "replaced", "file": upload(text.encode())}):
        response = client.post("/import/", fields)
        line = text.splitlines().index("2. 8H 4D 8D 2D") + 1
        assert response.status_code == 400
        assert f"Line {line}: West can't play the 8♥. Hearts are not broken" in html.unescape(response.text)
        assert text_in_form(response) == text


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (RECORD.encode("utf-16"), "Save it as UTF-8"),
        (b"#" * (MAX_BYTES + 1), "over 1 MB"),
        (b"", "file is empty"),
        (b"\n \n", "Paste a record"),
        (b"N: \x00", "Line 1"),
        (b'{"entries": []}', "This is JSON"),
        ((RECORD + RECORD[RECORD.index("Hand") :] * 100).encode(), "at most 100 hands"),
    ],
    ids=range(7),
)
def test_a_file_that_can_not_be_read_is_explained(db, client, data, message):
    response = client.post("/import/", {"file": upload(data)})
    assert response.status_code == 400
    assert message in response.text


def test_saving_takes_an_account_and_is_limited(db, client, monkeypatch):
    monkeypatch.setattr(SAVES, "rate", "1/hour")
    ada, fields = account(), {"record": RECORD.replace("Ada", "<script>"), "save": "1"}
    for visitor in (client, guest().client):
        response = visitor.post("/import/", fields)
        assert (response.status_code, text_in_form(response)) == (403, fields["record"])
    link = ada.client.post("/import/", fields).url
    assert SavedImport.objects.get(owner=ada.player).names == ["<script>", "Ben", "Cy", "Dee"]
    assert "Dee" in client.get(link).text
    assert "<script>" not in client.get(link).text
    response = ada.client.post("/import/", fields)
    assert (response.status_code, text_in_form(response)) == (429, fields["record"])


@pytest.mark.once
def test_in_a_browser_the_wrong_line_is_selected_and_can_be_put_right(server, new_page):
    page = new_page(PHONE)
    page.goto(f"{server.url}/import/")
    page.get_by_role("link", name="Fill in an example").click()
    area, submit = page.get_by_label("Paste the record"), page.get_by_role("button", name="Replay and review")
    expect(area).not_to_be_empty()
    area.fill(area.input_value().replace("2. 3D", "2. 8H"))
    submit.click()
    expect(page.get_by_role("alert")).to_contain_text("Line 14")
    expect(area).to_be_focused()
    assert axe_violations(page) == []
    page.keyboard.insert_text("2. 3D 4D 8D 2D")
    submit.click()
    expect(page.get_by_text("blunder").first).to_be_attached()
    expect(area).to_have_count(0)
