"""Telling what has happened, as one seat saw it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from ...dsl.model.ruleset import Card
from ...interpreter import Game
from ...interpreter.engine import Board, Cell, Position, Shown, counted_copies, joined, typed_text
from ..moves.vocabulary import zone_words
from ..replies import COLUMNS, Line

_MOST_NAMED = 6
_FEWEST_IN_A_SWEEP = 3
DECIDED = ("action", "sealed")


def by_decision(events: Sequence[Shown]) -> list[list[Shown]]:
    """Each action with what came of it."""
    groups: list[list[Shown]] = []
    for event in events:
        if not groups or event["type"] in DECIDED:
            groups.append([])
        groups[-1].append(event)
    return groups


def narrate(game: Game, viewer: int | None, since: int = 0) -> Iterator[Line]:
    narrator, seen = Narrator(Board(game.rules)), Position(game).events(viewer, since)
    # That a choice was sealed is no news once it has been opened.
    opened = max((place for place, event in enumerate(seen) if event["type"] == "action"), default=0)
    seen = [event for place, event in enumerate(seen) if event["type"] != "sealed" or place >= opened]
    for group in by_decision(seen):
        yield from narrator.briefly(group)


class Narrator:
    """Words events that are already cut down to what their viewer saw."""

    def __init__(self, board: Board) -> None:
        self._board, self._ruleset = board, board.ruleset
        self._about = {rule.name: rule.about.strip() for rule in board.ruleset.rules}

    def briefly(self, events: Sequence[Shown]) -> Iterator[Line]:
        """The ruleset's sentences, and the moves that they do not tell of."""
        sentences = "\n".join(event["text"] for event in events if event["type"] in (*DECIDED, "say"))
        untold = self._dealing(events)
        moves: Counter[str] = Counter()
        indent = ""
        shown: set[str] = set()
        sweeps = self._sweeps(events)
        for place, event in enumerate(events):
            if event["type"] in DECIDED:
                is_waiting = event["type"] == "sealed" and event["name"]
                yield Line(event["text"] + " (sealed until all have chosen)" * bool(is_waiting))
                indent = "  "
            elif event["type"] == "say":
                yield Line(indent + event["text"])
            elif event["type"] == "roll":
                if not _is_told(event, events[place + 1 :]):
                    yield Line(indent + event["text"])
            elif event["type"] == "compare":
                if about := self._about.get(event["rule"]):
                    yield Line(indent + about)
                yield comparison(event, indent)
            elif event["type"] in ("swap", "reverse") and indent:
                yield from self._in_place(event, sentences)
            elif place in sweeps and place not in untold:
                if sweeps[place]:
                    yield Line(indent + sweeps[place])
            elif event["type"] == "show" and place not in untold and (ids := _ids(event)):
                if not shown.issuperset(ids) and not any(mentions(sentences, self._card(id)) for id in ids):
                    shown.update(ids)
                    yield Line(indent + self.card_event(event))
            elif event["type"] == "move" and place not in untold and (ids := _ids(event)):
                moves.update(ids)
                # Each mention of a card accounts for one move of it.
                told = {id: mentions(sentences, self._card(id)) for id in ids[:_MOST_NAMED]}
                if all(count < moves[id] for id, count in told.items()) and not self._is_tidying(event):
                    # A card that was just named needs no source, but this may be another copy of it.
                    is_placed = any(count and not self._card(id).is_alike for id, count in told.items())
                    yield Line(indent + self.card_event(event, with_source=not is_placed))

    def _in_place(self, event: Shown, sentences: str) -> Iterator[Line]:
        """A swap or a turn leaves every count as it was, so it is easily missed on the table."""
        ids = _ids(event)
        is_told = all(mentions(sentences, self._card(id)) for id in ids)
        if not is_told or (event["type"] == "swap" and not ids):
            yield Line(f"  {self.card_event(event)}")

    def _dealing(self, events: Sequence[Shown]) -> set[int]:
        """Setting up, gathering for a shuffle and dealing after it, all of which the table shows better."""
        if events[0]["type"] not in DECIDED:
            return set(range(len(events)))
        shuffles = [place for place, event in enumerate(events) if event["type"] == "shuffle"]
        if not shuffles:
            return set()
        zones = {events[place]["zone"] for place in shuffles}
        gathering = {place for place in range(shuffles[-1]) if events[place].get("to") in zones}
        return gathering | set(range(shuffles[0], len(events)))

    def _sweeps(self, events: Sequence[Shown]) -> dict[int, str]:
        """Open cards that go one by one from a zone to a family are told once, at the first move."""

        def route(place: int) -> tuple[str, str] | None:
            move = events[place]
            if move["type"] != "move":
                return None
            source, target = self._cell(move["from"]), self._cell(move["to"])
            is_open = self._board.is_open(source) and self._board.is_open(target)
            return (source.name, target.declared) if is_open and target.key is not None else None

        told: dict[int, str] = {}
        for way, group in groupby(range(len(events)), route):
            places = list(group)
            if way and len(places) >= _FEWEST_IN_A_SWEEP:
                cards = self._cards({"cards": [card for place in places for card in events[place]["cards"]]})
                targets = joined(list(dict.fromkeys(self._zone(events[place]["to"]) for place in places)))
                told |= dict.fromkeys(places, "")
                told[places[0]] = f"{cards} go from {self._zone(way[0])} to {targets}."
        return told

    def _cell(self, zone: str) -> Cell:
        return self._board.zones[self._board.zone_numbers[zone]]

    def _is_tidying(self, move: Shown) -> bool:
        """Whether open cards are being put away unseen, or a round of one card from each seat is swept up."""
        source, target = self._cell(move["from"]), self._cell(move["to"])
        is_round = len(move["cards"]) == len(self._board.seats) > 1 and source.owner is None
        return self._board.is_open(source) and (not self._board.seers(target) or is_round)

    def _card(self, id: str) -> Card:
        return self._ruleset.cards[self._ruleset.card_numbers[id]]

    def card_event(self, event: Shown, with_source: bool = True) -> str:
        cards, is_one = self._cards(event), len(event["cards"]) == 1
        if event["type"] == "move":
            source = f" from {self._zone(event['from'])}" if with_source else ""
            return f"{cards} {'goes' if is_one else 'go'}{source} to {self._zone(event['to'])}."
        if event["type"] == "swap":
            first, second = (self._cards({"cards": [card]}) for card in event["cards"])
            here, there = self._zone(event["from"]), self._zone(event["to"])
            other = second[0].lower() + second[1:]
            return f"{first}{f' in {here}' * (here != there)} changes places with {other} in {there}."
        zone = self._zone(event["zone"])
        if event["type"] in ("shuffle", "arrange"):
            return f"The cards of {zone} are {'shuffled' if event['type'] == 'shuffle' else 'put in order'}."
        done = {"show": "shown", "hide": "hidden", "reverse": "turned round"}[event["type"]]
        return f"{cards} in {zone} {'is' if is_one else 'are'} {done}."

    def _cards(self, event: Shown) -> str:
        ids, count = _ids(event), len(event["cards"])
        if len(ids) == count == 1:
            return f"The {self._card(ids[0]).name}"
        named = counted_copies(self._card(id).name if self._card(id).is_alike else id for id in ids)
        if len(ids) == count and len(named) <= _MOST_NAMED:
            return joined(named)
        return "A card" if count == 1 else f"{count} cards"

    def _zone(self, name: str) -> str:
        return zone_words(self._cell(name))


def comparison(event: Shown, indent: str) -> Line:
    """The rule as written and its working, side by side only if neither has to be broken."""
    rule, working = indent + " ".join(event["compare"].split()), event["text"]
    beside = f"{rule}     {working}"
    return Line(beside if len(beside) <= COLUMNS else f"{rule}\n{indent}  {working}", "detail")


def mentions(text: str, card: Card) -> int:
    return len(re.findall(rf"(?<!\w)(?:{re.escape(card.name)}|{re.escape(card.id)})(?!\w)", text))


def _is_told(roll: Shown, later: Sequence[Shown]) -> bool:
    """Whether what comes next says the outcome: a sentence that holds it, or the move of that card."""
    following, value = (
        next((each for each in later if each["type"] != "roll"), None),
        typed_text(roll["value"]),
    )
    if following and following["type"] == "say":
        return bool(re.search(rf"(?<!\w)(?<!Seat ){re.escape(value)}(?!\w)", following["text"]))
    return bool(following and following["type"] == "move" and _ids(following) == [value])


def _ids(event: Shown) -> list[str]:
    return [id.removesuffix(":reversed") for id in event["cards"] if id is not None]
