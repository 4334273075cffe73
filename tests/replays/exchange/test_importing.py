import html
from io import BytesIO

import pytest
from playwright.sync_api import expect

from games.models import Event
from games.verifying import verify
from hearts.notation import MAX_BYTES
from replays.exchange.importing import SAVES
from replays.models import SavedImport
from tests.hearts.test_notation import FORMS, RECORD
from tests.replays.games import catch_up
from tests.support.browsers import PHONE, axe_violations
from tests.support.matches import play_on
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
        assert f"Line {line}: Dee can't play the 8♥. Hearts are not broken" in html.unescape(response.text)
        assert text_in_form(response) == text


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (RECORD.replace("Ada", "Zoë").encode("cp1252"), "Save it as UTF-8"),
        (b"#" * (MAX_BYTES + 1), "over 1 MB"),
        (b"", "file is empty"),
        (b"\n \n", "Paste a record"),
        (b"N: \x00", "Line 1"),
        (b'{"game":"x","entries":[]}', "download it as notation"),
        (b'[Deal "N:AKQ.T98"]\n[Play "W"]', "Line 1: This is not Moonshot Hearts notation"),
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


def test_only_its_owner_deletes_a_saved_game_and_then_nothing_opens_it(db, client):
    ada, bo = account(), account()
    link = ada.client.post("/import/", {"file": upload(RECORD.encode("utf-16")), "save": "1"}).url
    table = link.split("/")[-2]
    practice = bo.client.post("/replays/try/", {"table": table, "hand": 1, "seat": 0}).url.split("/")[2]
    play_on(practice)
    for other in (client, bo.client):
        assert "Delete this game" not in other.get(link).text
        assert other.post(f"{link}delete/").status_code == 404
    assert "Delete this game" in ada.client.get(link).text
    listing = ada.client.post(f"{link}delete/", follow=True).text
    assert "The game is deleted." in listing
    assert table not in listing
    for path in (link, f"{link}picture.png", f"/download/{table}.txt", f"/api/v1/games/{table}/events"):
        assert ada.client.get(path).status_code == 404
    outcome = bo.client.get(f"/replays/{practice}/outcome/")
    assert (outcome.status_code, "Dee" in outcome.text, table in outcome.text) == (200, False, False)
    catch_up()
    assert verify() == 2


@pytest.mark.once
def test_a_typed_record_is_still_there_after_signing_in_to_save_it(server, new_page):
    ada, page = account(), new_page(PHONE)
    ada.player.user.set_password("a long password")
    ada.player.user.save()
    page.goto(f"{server.url}/import/")
    page.get_by_label("Paste the record").fill(RECORD)
    page.route("**/replays/viewer*.js", lambda route: None, times=1)  # the viewer's own scripts are slow to come
    page.get_by_role("button", name="Replay and review").click()
    expect(page.locator("#board")).to_be_attached()
    expect(page.locator("a[href$='login/?next=%2Fimport%2F']").first).to_be_attached()  # draft.js has run
    page.get_by_role("link", name="Sign in to save it").click()
    page.locator("[name=login]").fill(ada.player.name)
    page.locator("[name=password]").fill("a long password")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Paste the record")).to_have_value(RECORD)
    page.get_by_role("button", name="Replay and review").click()
    expect(page.get_by_text("Saved. Anyone who has")).to_be_visible()
    assert SavedImport.objects.get(owner=ada.player).names == ["Ada", "Ben", "Cy", "Dee"]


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
