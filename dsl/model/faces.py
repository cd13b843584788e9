"""What a group of cards says about its faces, and the colours that it may name."""

import re
from dataclasses import dataclass, field

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
CORNERS = ("top_left", "top_right", "bottom_left", "bottom_right")
PARTS = ("title", "body", "index", *CORNERS, "emblem", "pips", "colour")
TEXT_HEADINGS = ("text", "card_text", "rules_text", "effect_text", "effect", "ability")
"""The usual names of the column that says what a card does."""

COLOURS = {
    "blue": "#27598e",
    "red": "#b7242c",
    "green": "#2c6e49",
    "gold": "#a8780f",
    "purple": "#63408f",
    "teal": "#14737a",
    "orange": "#c2571a",
    "pink": "#b8437a",
    "brown": "#74492b",
    "grey": "#5a626b",
    "navy": "#22335a",
    "black": "#1d1e24",
    "yellow": "#e3b71c",
    "white": "#f1eee6",
}
"""Shades that print well. Words that name no colour are given them in this order."""

_HEX = re.compile(r"#(?:[0-9a-f]{3}){1,2}")


def colour_named(word: str) -> str | None:
    """As `#rrggbb`."""
    word = word.strip().lower().replace("gray", "grey")
    if not _HEX.fullmatch(word):
        return COLOURS.get(word)
    return word if len(word) == 7 else "#" + "".join(digit * 2 for digit in word[1:])


@dataclass(frozen=True)
class Pattern:
    """Text with cells in it: `texts[0]`, the cell of `columns[0]`, `texts[1]`, and so on."""

    texts: tuple[str, ...]
    columns: tuple[str, ...]


@dataclass
class FaceLayout:
    """The `face` of an entry of `cards`. What it leaves out is laid out by default."""

    parts: dict[str, Pattern] = field(default_factory=dict)
    details: tuple[str, ...] | None = None
    shown_as: dict[str, dict[str, str]] = field(default_factory=dict)
    """By column, what is shown in place of a cell."""
    colours: dict[str, str] = field(default_factory=dict)
    """The colour for each word that the part `colour` may come to."""
