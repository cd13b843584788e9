"""What may be on a screen: all that one seat sees, or what every seat does."""

from collections.abc import Iterator

from ...dsl.model.types import Kind
from ...interpreter import Game
from ...interpreter.engine import ONLOOKER, Board, Cell, Position, typed_text


class Sight:
    """With no viewer, the open view."""

    def __init__(self, game: Game, board: Board, viewer: int | None) -> None:
        self._ruleset = board.ruleset
        seats = board.seats if viewer == ONLOOKER else [viewer]
        self._views = [Position(game).seen_by(seat) for seat in seats]
        self.is_reversed = self._views[0].is_reversed

    def cards(self, zone: int) -> list[int | None]:
        """As people should see them, with the top one last. A hidden card is None."""
        first, *others = (seen.cards(zone, in_order=True) for seen in self._views)
        return [card if all(card in other for other in others) else None for card in first]

    def panels(self) -> dict[str, list[str]]:
        """The lines of each panel of the display."""
        first, *others = ({n: text.split("\n") for n, text in seen.panels().items()} for seen in self._views)
        return {
            name: [line for line in lines if all(line in other.get(name, ()) for other in others)]
            for name, lines in first.items()
        }

    def played_by(self, card: int) -> int | None:
        origins = {lie.origin if (lie := seen.lie(card)) else None for seen in self._views}
        return origins.pop() if len(origins) == 1 else None

    def values(self, name: str, only_changed: bool = False) -> Iterator[tuple[Cell, str]]:
        """Those of a variable that are in sight and not `none`, as text."""
        type = self._ruleset.variables[name].type
        for first, *others in zip(*(seen.variable(name) for seen in self._views), strict=True):
            is_common = all(not each.is_secret and each.value == first.value for each in (first, *others))
            if not is_common or first.value in (None, ()) or (only_changed and not first.is_changed):
                continue
            if type.kind is Kind.CARD:
                yield first.cell, self._ruleset.cards[first.value].name
            elif type.kind is Kind.TRUTH:
                yield first.cell, "yes" if first.value else "no"
            elif type.kind is Kind.WORD:
                yield first.cell, typed_text(first.value)
            else:
                yield first.cell, self._views[0].text(first.value, type)
