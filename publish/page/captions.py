"""What a ruleset's `display` says that the cards on a table do not."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from ...dsl.model.ruleset import Card
from ...tabletop.moves.vocabulary import folded
from ...tabletop.telling.narration import mentions

_GAP = re.compile(r"\s{3,}")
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
        phrases = _GAP.split(line.strip())
        for phrase in phrases:
            label, _, value = phrase.partition(": ")
            is_listing = any(all(mentions(phrase, card) for card in cards) for cards in shown)
            if not phrase[:1].isalnum() or phrase[0].islower():
                continue
            if phrase.endswith("."):
                yield phrase
            elif value and (is_listing or _names_a_zone(label, zones)):
                # As in "The count is 15: 5H TD", the label may say something of its own.
                yield from [label] * (_is_a_clause(label) and any(map(str.isdecimal, label)))
            elif value or (len(phrases) == 1 and _is_a_clause(phrase) and not is_listing):
                yield phrase


def _names_a_zone(label: str, zones: Collection[str]) -> bool:
    return any(word in zones or word.removesuffix("s") in zones for word in folded(label).split())


def _is_a_clause(text: str) -> bool:
    return len(text.split()) >= _FEWEST_WORDS and "  " not in text
