"""Finds the English on a page that is meant to be in the pseudo-language."""

import re
from html.parser import HTMLParser

import pytest

from hearts.levels import BOT_NAMES

TYPED = ("Why.", "Insults in chat.", "A New Name")  # what the people of the tour write in English

_READ_OUT = {"title", "alt", "placeholder", "label", "aria-label", "aria-description", "aria-valuetext"}
_NOT_PROSE = {"script", "style", "code", "kbd", "pre", "textarea"}
_VOID = {"area", "br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}
# The same in every language: names, addresses, cards as they are written and drawn, and digests.
_UNTRANSLATED = re.compile(
    rf"Moonshot Hearts|https?://\S+|\S+@\S+|\b(?:{'|'.join(BOT_NAMES)}|UTC|[2-9TJQKA][CDHS]|[JQKA]|[0-9a-f]{{8,}})\b"
)


def is_english(text, users_text=()):
    for typed in users_text:
        text = text.replace(typed, "…")
    return bool(re.search("[A-Za-z]", _UNTRANSLATED.sub(" ", text)))


class _Texts(HTMLParser):
    """All that a reader could meet, hidden or not, outside code and elements marked `translate="no"`."""

    def __init__(self):
        super().__init__()
        self.found, self.open = [], []

    @property
    def skipping(self):
        return any(skipped for _, skipped in self.open)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        marked = attributes.get("translate") == "no"
        names = set(_READ_OUT)
        if re.search(r"description$|:title$|:alt$", attributes.get("name") or attributes.get("property") or ""):
            names.add("content")
        if tag == "input" and attributes.get("type") in ("submit", "button"):
            names.add("value")
        if not (marked or self.skipping):
            self.found += [value for name, value in attrs if name in names and value]
        self.found += [
            f"<{tag} {name}={value}> has a decimal comma"
            for name, value in attrs
            if name not in names and re.fullmatch(r"-?\d+,\d+%?", value or "")
        ]
        if tag not in _VOID:
            self.open.append((tag, marked or tag in _NOT_PROSE))

    def handle_endtag(self, tag):
        while any(tag == name for name, _ in self.open) and self.open.pop()[0] != tag:
            pass

    def handle_data(self, data):
        if not self.skipping:
            self.found.append(data)


def english_in(html, users_text=()):
    parser = _Texts()
    parser.feed(html)
    parser.close()
    return [" ".join(text.split()) for text in parser.found if is_english(text, users_text)]


class Leftovers(dict):
    """Each piece of English, with the first place where it was seen."""

    def look(self, place, html, users_text=()):
        for text in english_in(html, users_text):
            self.setdefault(text, place)

    def faults(self):
        return [f"{place}: {text[:160]}" for text, place in self.items()]


def expect_none(faults):
    """Fails with all of them, one to a line."""
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)
