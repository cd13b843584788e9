"""Making a move by pointing at the cards and the zones on a table."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

from ...dsl.model.types import Kind, Type
from ...interpreter import Game, IllegalAction
from ...interpreter.engine import Board, Position
from .drafts import Draft
from .pick_uses import families_keyed


class Thing(NamedTuple):
    """What can be pointed at, by its number."""

    kind: Literal["card", "zone"]
    number: int


class Pointer:
    """What pointing would make of a draft."""

    def __init__(self, game: Game, board: Board, draft: Draft) -> None:
        self._position, self._board, self._draft = Position(game), board, draft
        self._seen = self._position.seen_by(game.actor)
        self.chosen = set() if draft.is_fresh else set(self._chosen())
        """The cards that are already a part of the move."""
        ways: dict[Thing, list[Draft]] = {}
        for action in dict.fromkeys(move.declared for move in draft.moves):
            for thing, narrowed in self._ways(draft.of_action(action)).items():
                ways.setdefault(thing, []).append(narrowed)
        self.targets = {thing: _either(drafts) for thing, drafts in ways.items()}

    def _chosen(self) -> Iterator[int]:
        draft, asked = self._draft, self._draft.open_place
        first = draft.distinct[0]
        own = draft.of_action(first.declared)
        for place, pick in enumerate(first.declared.picks[:asked]):
            value = first.picks[place]
            if pick.local.type.is_cards and asked is not None:
                yield from self._some_lying(own, place, value)
            elif pick.local.type.kind is Kind.CARD and all(value in move.picks for move in draft.distinct):
                yield from self._some_lying(own, place, [value])
        if draft.place is not None:
            yield from self._some_lying(own, draft.place, draft.cards)

    def _some_lying(self, draft: Draft, place: int, cards: Iterable[int]) -> set[int]:
        """One card on the table for each of these."""
        found: set[int] = set()
        for card in cards:
            found.update([each for each in self._lying(draft, place, card) if each not in found][:1])
        return found

    def _lying(self, draft: Draft, place: int, card: int | None) -> list[int]:
        """What a pick stands for on the table. Of alike copies, that is all where it takes them from."""
        cards, seen = self._board.ruleset.cards, self._seen
        if card is None or not cards[card].is_alike:
            return [card] if card is not None and seen.lie(card) else []
        kind, has_several = cards[card].first_copy, draft.type_at(place).is_cards
        picks = (self._position.real_picks(move.action)[place] for move in draft.moves)
        taken = {each for pick in picks for each in (pick if has_several else [pick]) if each is not None}
        zones = {lie.zone for each in taken if cards[each].first_copy == kind and (lie := seen.lie(each))}
        near = (each for zone in sorted(zones) for each in seen.cards(zone, in_order=True))
        return [each for each in near if each is not None and cards[each].first_copy == kind]

    def _ways(self, draft: Draft) -> dict[Thing, Draft]:
        """For one action. A move begins with its first card, even if that could be no other."""
        action, asked, ways = draft.moves[0].declared, draft.open_place, dict[Thing, Draft]()
        for place, pick in enumerate(action.picks[: None if asked is None else asked + 1]):
            if not (self._draft.is_fresh or asked in (place, None)):
                continue
            type, families = pick.local.type, families_keyed(action, pick)
            for value in draft.values_at(place):
                for thing in set(self._things(draft, place, value, families)) - ways.keys():
                    ways[thing] = (
                        draft.with_card(place, value) if type.is_cards else draft.with_value(place, [value])
                    )
            if _takes_cards(type) and self._draft.is_fresh:
                break
        return ways

    def _things(self, draft: Draft, place: int, value: Any, families: set[str]) -> list[Thing]:
        """`families` are those of which the value is a key."""
        if _takes_cards(draft.type_at(place)):
            return [
                Thing("card", card) for card in self._lying(draft, place, value) if card not in self.chosen
            ]
        if draft.type_at(place).kind is Kind.ZONE:
            return [] if value is None else [Thing("zone", value)]
        zones = self._board.zones.items()
        return [Thing("zone", n) for n, cell in zones if cell.declared in families and cell.key == value]

    def refusals(self, card: int) -> dict[str, IllegalAction]:
        """By action, why a card is no target. It is empty if no card is being asked for."""
        position, draft = self._position, self._draft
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
