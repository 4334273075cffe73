"""What two names must not have in common: their letters, or their looks."""

import unicodedata
from typing import Literal

from confusable_homoglyphs.confusables import confusables_data

from hearts.refusal import Refusal

LONGEST_TYPED = 200


def normalized(form: Literal["NFKC", "NFKD"], name: str) -> str:
    """Refuses what is far too long for a name, since normalizing a run of accents takes quadratic time."""
    if len(name) > LONGEST_TYPED:
        raise Refusal("name", "That is far too long for a name.")
    return unicodedata.normalize(form, name)


def spelling(name: str) -> str:
    """The name without case, accents or separators."""
    return _letters(normalized("NFKD", name).casefold())


def looks(name: str) -> str:
    """As `spelling`, with each character first replaced by the one that it is mistaken for: "I" and "1" by "l"."""
    shapes = "".join(map(_shape, normalized("NFKD", name)))
    # A capital may stand for a small letter that has a look-alike of its own: "M", "m", "rn".
    return _letters("".join(map(_shape, spelling(shapes))).casefold())


def _shape(character: str) -> str:
    """Unicode's confusables list a prototype under each character, and all of them under the prototype."""
    alike = confusables_data.get(character, ())
    other: str = alike[0]["c"] if len(alike) == 1 else ""
    if not _letters(other):
        return character
    if len(confusables_data[other]) > 1:
        return other
    # A pair lists each other, and nothing tells which is the prototype.
    return min(character, other)


def _letters(text: str) -> str:
    # Vowel signs, as in Devanagari, are letters to their readers; accents are not.
    return "".join(c for c in text if unicodedata.category(c)[0] in "LNM" and not unicodedata.combining(c))
