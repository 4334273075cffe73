"""Cramped screens, and the measures of `measuring.js`."""

from pathlib import Path
from weakref import WeakKeyDictionary

# Width, height, and the text size that the reader has chosen in the browser.
CRAMPED = {"narrow": (320, 568, 16), "on its side": (740, 300, 16), "large text": (375, 667, 24)}
_SCRIPT = Path(__file__).with_suffix(".js").read_text()
_devtools = WeakKeyDictionary()


def set_screen(page, name):
    width, height, text = CRAMPED[name]
    if page not in _devtools:
        _devtools[page] = page.context.new_cdp_session(page)
    _devtools[page].send("Page.setFontSizes", {"fontSizes": {"standard": text}})
    page.set_viewport_size({"width": width, "height": height})
    # The board lays itself out again in the frame after that.
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def measure(page, name, argument=None):
    return page.evaluate(f"(argument) => ({_SCRIPT}).{name}(argument)", argument)
