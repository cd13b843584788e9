"""What a ruleset's `display` says that the cards on a table do not."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from ...dsl.model.ruleset import Card
from ...tabletop.moves.vocabulary import folded
from ...tabletop.telling.narration import mentions

_GAP = re.compile(r"\s{3,}")
_HEADING = re.compile(r"(?<![^.])[^.:]*:$")
"""Last words that only lead to the lines below."""
_FEWEST_WORDS = 4


def captions(
    lines: Iterable[str], zones: Collection[str], shown: Collection[Sequence[Card]]
) -> Iterator[str]:
    """Its sentences and its labelled values, without its columns and without what it says of a zone.

    `zones` has their names, and `shown` the cards of each that is in sight.
    """
    names = tuple(f"{card.name}{mark}" for cards in shown for card in cards for mark in " :")
    for line in lines:
        if line.lstrip().startswith(names):
            continue  # a row for a card, which has all that on its face
        for place, phrase in enumerate(_GAP.split(_HEADING.sub("", line.strip()))):
            if place and not phrase.endswith(".") and ": " not in phrase:
                continue
            is_listing = any(all(mentions(phrase, card) for card in cards) for cards in shown)
            if (
                phrase[:1].isalnum()
                and not phrase[0].islower()
                and (said := _said(phrase, is_listing, zones))
            ):
                yield said


def _said(phrase: str, is_listing: bool, zones: Collection[str]) -> str:
    label, _, value = phrase.partition(": ")
    words = folded(label).split()
    if phrase.endswith("."):
        return phrase
    if not value:
        return phrase if len(words) >= _FEWEST_WORDS and "  " not in phrase and not is_listing else ""
    if len(words) < _FEWEST_WORDS and any(
        {word, word.removesuffix("s")} & {*zones, "seat"} for word in words
    ):
        return ""
    # As in "The count is 15: 5H TD", the label of a zone's cards may have a figure of its own.
    return phrase if not is_listing else label if label[-1:].isdecimal() else ""
