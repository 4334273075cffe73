"""Pages go unpainted to save time, and that must hide nothing from the checks that look at them."""

from tests.support.browsers import axe_violations
from tests.support.pixels import Screen

FAINT = '<main style="height: 100px; background: #ccc; color: #bbb">Hard to read</main>'


def test_faint_text_is_found_and_colours_are_seen(new_page):
    page = new_page()
    page.route("**/*", lambda route: route.fulfill(content_type="text/html", body=FAINT))
    page.goto("http://localhost/")
    assert "color-contrast" in dict(axe_violations(page))
    assert Screen.of(page).ground(page.locator("main").bounding_box()) == (204, 204, 204)
    assert page.evaluate("getComputedStyle(document.documentElement).opacity") == "0"
