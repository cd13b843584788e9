"""The table as the page draws it. script/types.d.ts describes this data."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from itertools import chain, groupby
from typing import Any

from ...dsl.base.numbers import write_number
from ...dsl.model.table_plan import Spot
from ...dsl.model.types import Kind
from ...interpreter.engine import Cell, typed_text
from ...playtest.bots.seats import HUMAN
from ...tabletop.faces import Face
from ...tabletop.moves.pick_uses import zones_picked_from
from ...tabletop.moves.pointing import Pointer, Thing
from ...tabletop.nouns import label
from ...tabletop.session import Session
from .captions import captions
from .sight import Sight

Data = dict[str, Any]

_MOST_LAID_OUT = 6
"""With more cards than this, or than there are seats, a shared zone is a pile unless it is picked from."""
_MOST_FANNED = 13
"""And so is a zone of playing cards that is someone's, but not held."""


class Scene:
    """It holds only what the session's viewer sees. With a pointer, it marks what can be pointed at."""

    def __init__(self, session: Session, faces: Mapping[str, Face], pointer: Pointer | None) -> None:
        self._session, self._faces = session, faces
        self._game, self._board = session.match.game, session.vocabulary.board
        self._ruleset, self._plan = self._board.ruleset, self._board.ruleset.table_plan
        self._sight = Sight(self._game, self._board, session.viewer)
        self._targets, self._chosen = (pointer.targets, pointer.chosen) if pointer else ({}, set())
        self._contents = {zone: self._sight.cards(zone) for zone in self._board.zones}
        self._values = self._values_by_holder()

    def data(self) -> Data:
        places: dict[Hashable, list[int]] = defaultdict(list)
        for zone, cell in self._board.zones.items():
            places[self._place(cell)].append(zone)
        families = groupby(places[None], lambda zone: self._board.zones[zone].declared)
        shared = (self._zones(list(zones)) for _, zones in families)
        return {
            "seats": [self._seat(seat, places["seat", seat]) for seat in self._board.seats],
            "shared": [zones for zones in shared if zones],
            "spots": [self._spot(spot, places["spot", spot.word]) for spot in self._plan.spots],
            "links": [link._asdict() | {"label": self._named(link.label)} for link in self._plan.links],
            "captions": self._captions(),
        }

    def _named(self, word: str) -> str:
        card = self._ruleset.card_numbers.get(word)
        return label(word) if card is None else self._ruleset.cards[card].name

    def _place(self, cell: Cell) -> Hashable:
        words = [cell.name, *[str(cell.key)] * (cell.declared in self._plan.zones)]
        if word := next((spot.word for spot in self._plan.spots if spot.word in words), None):
            return "spot", word
        team, viewer = self._board.teams.get(cell.team or 0), self._session.viewer
        seat = cell.owner or (team and (viewer if viewer in team else team[0]))
        return ("seat", seat) if seat else None

    def _values_by_holder(self) -> dict[Hashable, list[tuple[str, str]]]:
        """What is shown on each seat and card. The rest is for the display to tell, if there is one."""
        found: dict[Hashable, list[tuple[str, str]]] = defaultdict(list)
        for name, variable in self._ruleset.variables.items():
            if name == "score" or name in self._plan.markers:
                continue
            per = variable.family.per if variable.family else None
            for cell, text in self._sight.values(name, only_changed=per == "card"):
                if per and text == "no" and variable.type.kind is Kind.TRUTH:
                    continue
                own_key = cell.key if cell.first_key is None else cell.first_key
                holders: list[Hashable] = [None]
                if per == "card":
                    holders = [("card", own_key)]
                elif per in ("player", "team"):
                    seats = [own_key] if per == "player" else self._board.teams[int(own_key or 0)]
                    holders = [("seat", seat) for seat in seats]
                for holder in holders:
                    found[holder].append((_cell_words(cell, is_held=holder is not None), text))
        return found

    def _captions(self) -> list[str]:
        if not self._ruleset.display:
            return [f"{name}: {value}" for name, value in self._values[None]]
        cards, wanted = self._ruleset.cards, self._plan.panels
        panels = (lines for name, lines in self._sight.panels().items() if wanted is None or name in wanted)
        shown = ([cards[card] for card in zone if card is not None] for zone in self._contents.values())
        return list(captions(chain(*panels), self._ruleset.zones, [zone for zone in shown if zone]))

    def _seat(self, seat: int, zones: list[int]) -> Data:
        kind, game, teams = self._session.match.seats[seat - 1], self._game, self._board.teams
        is_viewer = seat == self._session.viewer
        roles = ["you"] if is_viewer else [] if kind == HUMAN else ["bot"]
        roles += [f"team {self._board.side(seat)}"] * (1 < len(teams) < len(self._board.seats))
        return {
            "number": seat,
            "role": ", ".join(roles),
            "score": self._score(seat),
            "isViewer": is_viewer,
            "isToMove": seat == game.actor,
            "isWinner": game.over and seat in game.winners,
            "values": self._values["seat", seat],
            "zones": self._zones(sorted(zones, key=lambda zone: not self._is_a_hand(zone))),
        }

    def _score(self, seat: int) -> str | None:
        """A score that is worked out from secrets is not kept up, and shows only at the end."""
        if self._game.over:
            return write_number(self._game.scores[seat - 1])
        if self._ruleset.score and not any(self._sight.values("score", only_changed=True)):
            return None
        return next((text for cell, text in self._sight.values("score") if cell.key == seat), None)

    def _spot(self, spot: Spot, zones: list[int]) -> Data:
        markers = [
            {"name": label(name), "seat": cell.owner, "isMain": name == self._plan.markers[0]}
            for name in self._plan.markers
            for cell, text in self._sight.values(name)
            if text == spot.word
        ]
        drawn, is_zone = [self._zone(zone) for zone in zones], spot.word in self._board.zone_numbers
        return spot._asdict() | {"zones": drawn, "isZone": is_zone, "markers": markers}

    def _zones(self, zones: list[int]) -> list[Data]:
        return [self._zone(zone) for zone in zones if self._is_worth_showing(zone)]

    def _is_worth_showing(self, zone: int) -> bool:
        """An empty zone is outlined if all can see into it, or if it is one of a row."""
        cell = self._board.zones[zone]
        is_in_use = self._contents[zone] or Thing("zone", zone) in self._targets
        return bool(is_in_use or self._board.is_open(cell) or _is_in_a_row(cell))

    def _zone(self, zone: int) -> Data:
        cell, cards = self._board.zones[zone], self._contents[zone]
        stacks = list(self._stacks(cell, cards))
        team = f"Team {cell.team}: " if cell.team and len(self._board.teams[cell.team]) > 1 else ""
        return {
            "number": zone,
            "name": team + _cell_words(cell, is_held=bool(cell.owner or cell.team)),
            "family": label(cell.declared),
            "count": len(cards),
            "lie": self._lie(cell, stacks),
            "isTarget": Thing("zone", zone) in self._targets,
            "cards": stacks,
        }

    def _is_a_hand(self, zone: int) -> bool:
        return self._ruleset.zones[self._board.zones[zone].declared].is_hand

    def _is_held(self, cell: Cell) -> bool:
        declared = self._ruleset.zones[cell.declared]
        return declared.is_hand or declared.seen_by == "others" or bool(declared.shown_in_order)

    def _is_picked_from(self, cell: Cell) -> bool:
        return any(cell.declared in zones_picked_from(action) for action in self._ruleset.actions.values())

    def _lie(self, cell: Cell, stacks: list[Data]) -> str:
        faces = [stack["face"] for stack in stacks if stack["face"]]
        have_indices = all(face["index"] for face in faces)
        if _is_in_a_row(cell) and faces and not self._board.seers(cell):
            return "column"
        if cell.owner or cell.team:
            is_long = have_indices and len(stacks) > _MOST_FANNED
        else:
            room = max(_MOST_LAID_OUT, len(self._board.seats))
            is_long = len(stacks) > room and not self._is_picked_from(cell)
        is_pile = cell.declared in self._plan.piles or ((is_long or not faces) and not self._is_held(cell))
        if is_pile and not any(stack["isTarget"] or stack["isChosen"] for stack in stacks[:-1]):
            return "pile"
        return "fan" if have_indices else "row"

    def _stacks(self, cell: Cell, cards: list[int | None]) -> Iterator[Data]:
        """Neighbours that look the same are one stack."""
        for _, run in groupby((self._card(cell, card) for card in cards), _looks):
            copies = list(run)
            yield next((each for each in copies if each["isTarget"]), copies[-1]) | {"copies": len(copies)}

    def _card(self, cell: Cell, card: int | None) -> Data:
        if card is None:
            return {"face": None, "isTarget": False, "isChosen": False}
        declared = self._ruleset.cards[card]
        is_laid_by_turns = cell.key is None and len(self._board.seats) > 1
        return {
            "number": card,
            "name": declared.name,
            "face": vars(self._faces[declared.id]),
            "isReversed": self._sight.is_reversed(card),
            "playedBy": self._sight.played_by(card) if is_laid_by_turns else None,
            "values": self._values.get(("card", card), []),
            "isTarget": Thing("card", card) in self._targets,
            "isChosen": card in self._chosen,
        }


def _looks(card: Data) -> Data:
    return {key: value for key, value in card.items() if key not in ("number", "isTarget")}


def _is_in_a_row(cell: Cell) -> bool:
    return cell.first_key is not None or (cell.key is not None and not (cell.owner or cell.team))


def _cell_words(cell: Cell, is_held: bool) -> str:
    """Without the key that says whose it is, if it is shown with its holder."""
    keys = [key for key in (cell.first_key, cell.key) if key is not None][is_held:]
    return " ".join([label(cell.declared), *map(typed_text, keys)])
