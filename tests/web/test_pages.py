"""Every general page, in a real browser."""

import io
import re
import secrets

import pytest
from PIL import Image
from playwright.sync_api import expect

from accounts.models import Block
from games.writing import submit
from hearts.rules import PRESETS, parse_rules
from hearts.table.commands import Close
from tests.accounts.forms import PASSWORD, authenticator_code
from tests.support.browsers import DESKTOP, LAN_NAME, PHONE, axe_violations
from tests.support.matches import open_match
from tests.support.people import guest

pytestmark = pytest.mark.once

GUEST_PAGES = ["/", "/lobby/", "/tables/new/", "/join/?code=none", "/rules/", "/account/", "/account/delete/"]
GUEST_PAGES += ["/accounts/login/", "/accounts/password/reset/", "/offline/", "/no/such/page/", "/accounts/signup/"]
ACCOUNT_PAGES = ["/account/", "/accounts/password/change/", "/accounts/logout/"]
ACCOUNT_PAGES += ["/accounts/2fa/", "/accounts/2fa/totp/activate/"]


def faults(page):
    """With everything unfolded but the menu, which would hide what lies under it."""
    page.evaluate("document.querySelectorAll('main details').forEach((details) => { details.open = true })")
    too_wide = page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
    return axe_violations(page) + ["wider than the screen"] * too_wide


@pytest.mark.parametrize(
    ("device", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")], ids=["phone-dark", "desktop-light"]
)
def test_pages_are_accessible_fit_the_screen_and_ask_no_other_host(server, new_page, device, scheme):
    page, person, requests = new_page(device, color_scheme=scheme), guest("W" * 20), []
    person.sign_in(page.context, server)
    page.context.on("request", lambda request: requests.append(request.url))
    Block.objects.create(player=person.player, blocked=guest().player)
    rules = parse_rules("omnibus-free, passing=no")
    tables = [open_match("public", [host.id, "master", None, None], rules) for host in (person, guest())]
    tables.append(open_match("solo", ["casual", "casual", person.id, "casual"]))

    for path in GUEST_PAGES:
        page.goto(server.url + path)
        assert faults(page) == [], path
    for name in ("bot", f"Ada{secrets.randbelow(10**9)}"):
        page.get_by_label("Username").fill(name)
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign up").click()
        assert faults(page) == [], name
    page.goto(f"{server.url}/accounts/reauthenticate/")
    assert faults(page) == []
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Confirm").click()
    for path in ACCOUNT_PAGES:
        assert page.goto(server.url + path).url.endswith(path)
        assert faults(page) == [], path
    page.get_by_label("Authenticator code").fill(authenticator_code(page.get_by_label("secret").input_value()))
    page.get_by_role("button", name="Activate").click()
    expect(page.get_by_label("Unused codes")).to_be_visible()
    assert faults(page) == []
    page.locator(".account summary").click()
    assert axe_violations(page) == []
    page.get_by_role("button", name="Sign out").click()
    page.goto(f"{server.url}/accounts/login/")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_label("Code")).to_be_visible()
    assert faults(page) == []
    assert [url for url in requests if not url.startswith((server.url, "data:"))] == []
    for table in tables:
        submit(table, Close())


def test_a_chosen_theme_is_there_before_the_page_is_drawn(server, new_page):
    page = new_page(color_scheme="light")
    page.goto(server.url)
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.locator(".account summary").click()
    page.get_by_label("Dark").check()
    page.keyboard.press("Escape")
    expect(page.get_by_label("Dark")).to_be_hidden()
    page.add_init_script("""new MutationObserver(() => {
        if (document.body) window.firstTheme ??= document.documentElement.dataset.theme ?? "none";
    }).observe(document, {childList: true, subtree: true})""")
    page.goto(f"{server.url}/rules/")
    assert page.evaluate("firstTheme") == "dark"
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light


def test_the_rules_page_draws_its_cards_and_leads_to_each_variant(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/rules/")
    expect(page.locator("[data-picture]:empty")).to_have_count(0)
    expect(page.get_by_role("img", name="4 of hearts, 9 of hearts, king of hearts, queen of spades")).to_be_visible()
    links = page.get_by_role("main").locator("a").evaluate_all("(links) => links.map((a) => a.getAttribute('href'))")
    assert [link.removeprefix("/?preset=") for link in links if "preset" in link] == list(PRESETS)
    assert all(page.locator(link).count() == 1 for link in links if link.startswith("#"))
    page.get_by_role("link", name="Play Black Maria").click()
    expect(page.get_by_text("The K♠ and A♠ cost too")).to_be_visible()


def test_the_app_is_installable_and_has_a_page_for_when_the_server_is_down(new_server, new_page):
    server, page = new_server(), new_page(PHONE)
    page.goto(server.url)
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    app = page.request.get(manifest["url"]).json()
    assert (app["display"], app["start_url"]) == ("standalone", "/")
    for icon in app["icons"]:
        picture = Image.open(io.BytesIO(page.request.get(server.url + icon["src"]).body()))
        assert "{}x{}".format(*picture.size) == icon["sizes"]

    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    server.kill()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(f"{server.url}/lobby/")
    expect(page.get_by_role("heading", name="The server is out of reach")).to_be_visible()
    expect(page.locator("body")).to_have_css("background-color", "rgb(16, 22, 58)")
    server.start()
    expect(page.get_by_role("heading", name="Lobby")).to_be_visible()


def test_play_now_works_over_plain_http_on_a_local_network(server, new_page):
    page = new_page(PHONE)
    page.goto(f"http://{LAN_NAME}:{server.port}/")
    expect(page.get_by_role("button", name="Play now")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Play now").tap()
    expect(page).to_have_url(re.compile("/t/"))
    page.goto(f"http://{LAN_NAME}:{server.port}/")
    expect(page.get_by_role("link", name="Unfinished: Standard to 100")).to_be_visible()
