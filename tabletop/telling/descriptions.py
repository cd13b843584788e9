"""Answers to "look": what a card says, and what a zone holds as one seat sees it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ...dsl.base.diagnostics import as_sentence, did_you_mean, shortened
from ...dsl.base.wording import counted
from ...dsl.model import fields
from ...dsl.model.types import CARD, ZONE, Kind, Type
from ...interpreter.engine import Board, Seen, joined, typed_text
from ..moves.vocabulary import Vocabulary, folded, zone_words
from ..replies import COLUMNS, Line
from .table import packed

_MOST_DESCRIBED = 4
_MOST_NAMED = 14


class Description(NamedTuple):
    """What is the same about a card all through a game. `columns` has a heading and a value for each."""

    name: str
    id: str
    text: str
    columns: dict[str, str]


def description(board: Board, card: int) -> Description:
    """Without the columns that are empty, or that say no more than the name, the id and the copies do."""
    ruleset, declared = board.ruleset, board.ruleset.cards[card]
    entry, first = ruleset.entry_of(card), card if declared.first_copy is None else declared.first_copy
    templates = fields.string(entry, "id") + fields.string(entry, "name")
    types = {heading: type for table in ruleset.tables.values() for heading, type in table.types.items()}
    columns = {
        heading.replace("_", " "): _cell_text(value, types.get(heading))
        for heading, value in declared.columns.items()
        if value not in (None, "", (), declared.name, ruleset.cards[first].id)
        and heading != fields.string(entry, "copies")
        and not (isinstance(value, str) and f"{{{heading}}}" in templates)
    }
    if (value := board.card_values()[card]) is not None:
        columns["value"] = typed_text(value)
    text = columns.pop(next((heading for heading in columns if folded(heading) == "text"), ""), "")
    return Description(declared.name, declared.id, text, columns)


def _cell_text(value: Any, type: Type | None) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        return ("/" if type and type.kind is Kind.PAIR else ", ").join(map(typed_text, value))
    return typed_text(value)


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
    name, id, text, columns = description(board, card)
    yield Line(name if vocabulary.label(card, CARD) == name else f"{name} ({id})", "heading")
    if text:
        yield from (Line(f"  {line}") for line in text.split("\n"))
    cells = [f"{heading}: {cell}" for heading, cell in columns.items()]
    yield from (Line(f"  {line}", "detail") for line in packed(cells, COLUMNS - 2))
    if about := fields.string(board.ruleset.entry_of(card), "about"):
        yield Line(f"  {about.strip()}")
    copies = vocabulary.copies(card)
    places = [
        zone_words(board.zones[lie.zone]) + " (reversed)" * lie.is_reversed
        for copy in copies
        if (lie := seen.lie(copy))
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
        held = [vocabulary.label(card, CARD) for card in cards if card is not None]
        held += [counted(cards.count(None), "hidden card")] * (None in cards)
        yield Line(f"In {where}: {joined(held) or 'nothing'}.")
    if about := board.ruleset.zones[board.zones[zones[0]].declared].about:
        yield Line(about.strip(), "detail")
