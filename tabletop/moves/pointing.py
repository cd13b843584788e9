"""Making a move by pointing at the cards and the zones on a table."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from ...dsl.model.types import Kind, Type
from ...interpreter import Game, IllegalAction
from ...interpreter.engine import Board, Position
from .drafts import Draft, Move
from .pick_uses import families_keyed


class Thing(NamedTuple):
    """What can be pointed at, by its number."""

    kind: Literal["card", "zone"]
    number: int


class Pointer:
    """What pointing would make of a draft."""

    def __init__(self, game: Game, board: Board, draft: Draft) -> None:
        self._game, self._board, self._draft = game, board, draft
        self.chosen = set() if draft.is_fresh else self._settled_cards() | set(draft.cards)
        """The cards that are already a part of the move."""
        ways: dict[Thing, list[Draft]] = {}
        for action in dict.fromkeys(move.declared for move in draft.moves):
            for thing, narrowed in self._ways(draft.of_action(action)):
                ways.setdefault(thing, []).append(narrowed)
        self.targets = {thing: _either(drafts) for thing, drafts in ways.items()}

    def _settled_cards(self) -> set[int]:
        """Those that all the moves pick. Where they differ only in which copy they pick, the first stands."""
        return set.intersection(*(set(self._whole_picks(move)) for move in self._draft.distinct))

    def _whole_picks(self, move: Move) -> Iterator[int]:
        is_one_action = self._draft.open_place is not None
        for pick, value in list(zip(move.declared.picks, move.picks, strict=True))[: self._draft.open_place]:
            if pick.local.type.kind is Kind.CARD and value is not None:
                yield value
            elif pick.local.type.is_cards and is_one_action:
                yield from value

    def _ways(self, draft: Draft) -> Iterator[tuple[Thing, Draft]]:
        """For one action. A move begins with its first card, even if that could be no other."""
        action, asked = draft.moves[0].declared, draft.open_place
        for place, pick in enumerate(action.picks[: None if asked is None else asked + 1]):
            if not (self._draft.is_fresh or asked in (place, None)):
                continue
            type, families = pick.local.type, families_keyed(action, pick)
            for value in draft.values_at(place):
                for thing in self._things(value, type, families):
                    yield (
                        thing,
                        draft.with_card(place, value) if type.is_cards else draft.with_value(place, [value]),
                    )
            if _takes_cards(type) and self._draft.is_fresh:
                return

    def _things(self, value: Any, type: Type, families: set[str]) -> list[Thing]:
        """`families` are those of which the value is a key."""
        if value is None:
            return []
        if _takes_cards(type):
            return [] if value in self.chosen else [Thing("card", value)]
        if type.kind is Kind.ZONE:
            return [Thing("zone", value)]
        zones = self._board.zones.items()
        return [Thing("zone", n) for n, cell in zones if cell.declared in families and cell.key == value]

    def refusals(self, card: int) -> dict[str, IllegalAction]:
        """By action, why a card is no target. It is empty if no card is being asked for."""
        position, draft = Position(self._game), self._draft
        actions = position.asked() if draft.is_fresh else dict.fromkeys(m.declared for m in draft.moves)
        start = 0 if draft.is_fresh else draft.open_place
        found: dict[str, IllegalAction] = {}
        misplaced: dict[str, IllegalAction] = {}
        for action in actions if start is not None else ():
            picks = [pick.local for pick in action.picks]
            pick = next((pick for pick in picks[start:] if _takes_cards(pick.type)), None)
            if pick is None:
                continue
            given = dict(zip((each.name for each in picks[:start]), draft.moves[0].picks, strict=False))
            given[pick.name] = tuple(sorted((*draft.cards, card))) if pick.type.is_cards else card
            refusal = position.refusal(action, given)
            (misplaced if refusal.rule == f"{action.name}.{pick.name}" else found)[action.name] = refusal
        # That a card does not even lie where an action picks from is the poorer answer.
        return found or misplaced


def _takes_cards(type: Type) -> bool:
    return type.is_cards or type.kind is Kind.CARD


def _either(drafts: list[Draft]) -> Draft:
    if len(drafts) == 1:
        return drafts[0]
    return Draft(list({move.action: move for draft in drafts for move in draft.moves}.values()))
