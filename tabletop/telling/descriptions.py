"""Answers to "look": what a card says, and what a zone holds as one seat sees it."""

from collections.abc import Iterator

from ...dsl.base.diagnostics import as_sentence, did_you_mean, shortened
from ...dsl.base.wording import counted
from ...dsl.model import fields
from ...dsl.model.types import CARD, ZONE
from ...interpreter.engine import Seen, counted_copies, joined
from ..moves.vocabulary import Vocabulary, folded, zone_words
from ..replies import COLUMNS, Line
from .table import packed

_MOST_DESCRIBED = 4
_MOST_NAMED = 14


def named_cards(vocabulary: Vocabulary, phrase: str) -> list[int]:
    """One of each card that has this id or name, or else of each whose name has a word that begins so."""
    cards, wanted = vocabulary.board.ruleset.cards, folded(phrase)
    kinds = [number for number, card in enumerate(cards) if card.first_copy in (None, number)]
    if exact := vocabulary.exactly(vocabulary.without_names(phrase), CARD, kinds):
        return [card for card in exact if card in kinds] or exact[:1]
    return [card for card in kinds if wanted and f" {wanted}" in f" {folded(cards[card].name)}"]


def look_at(phrase: str, vocabulary: Vocabulary, seen: Seen, sought: str) -> Iterator[Line]:
    """Any card of the game may be read. Where it lies is told only if the seat sees it."""
    board = vocabulary.board
    zones = vocabulary.exactly(phrase, ZONE, ())
    is_card = vocabulary.exactly(phrase, CARD, ())
    cards = named_cards(vocabulary, phrase) if is_card or not zones else []
    if len(cards) > _MOST_DESCRIBED:
        some = [vocabulary.label(card, CARD) for card in cards[:_MOST_NAMED]]
        choices = joined(some + ["others"] * (len(cards) > _MOST_NAMED), "or")
        yield Line(f'"{shortened(phrase)}" could be {choices}. Which is it?', "warning")
    elif cards:
        yield from (line for card in cards for line in card_lines(card, vocabulary, seen))
    elif zones:
        yield from _zone_lines(zones, vocabulary, seen)
    else:
        names = [word for card in board.ruleset.cards for word in (card.id, card.name)]
        guess = as_sentence(did_you_mean(phrase, [*names, *board.ruleset.zones]))
        yield Line(f'There is no {sought} called "{shortened(phrase)}". {guess}'.strip(), "warning")


def card_lines(card: int, vocabulary: Vocabulary, seen: Seen) -> Iterator[Line]:
    board = vocabulary.board
    name, id = board.ruleset.cards[card].name, vocabulary.typed(card, CARD)
    face = vocabulary.faces[id]
    yield Line(name if vocabulary.label(card, CARD) == name else f"{name} ({id})", "heading")
    yield from (Line(f"  {line}") for line in face.body.splitlines())
    cells = [f"{label}: {cell}" if cell else label for label, cell in face.columns]
    yield from (Line(f"  {line}", "detail") for line in packed(cells, COLUMNS - 2))
    if about := fields.string(board.ruleset.entry_of(card), "about"):
        yield Line(f"  {about.strip()}")
    copies = vocabulary.copies(card)
    places = [
        zone_words(board.zones[lie.zone]) + " (reversed)" * lie.is_reversed
        for lie in sorted(filter(None, map(seen.lie, copies)), key=lambda lie: (lie.zone, lie.is_reversed))
    ]
    if copies[1:]:
        in_sight = joined([f"{places.count(place)} in {place}" for place in dict.fromkeys(places)])
        yield Line(f"  The game has {len(copies):,} of them. You see {in_sight or 'none'}.")
    else:
        yield Line(f"  It is in {places[0]}." if places else "  It is out of your sight.")


def _zone_lines(zones: list[int], vocabulary: Vocabulary, seen: Seen) -> Iterator[Line]:
    board = vocabulary.board
    for zone in zones:
        cards, where = seen.cards(zone, in_order=True), zone_words(board.zones[zone])
        held = counted_copies(vocabulary.label(card, CARD) for card in cards if card is not None)
        held += [counted(cards.count(None), "hidden card")] * (None in cards)
        yield Line(f"In {where}: {joined(held) or 'nothing'}.")
    if about := board.ruleset.zones[board.zones[zones[0]].declared].about:
        yield Line(about.strip(), "detail")
