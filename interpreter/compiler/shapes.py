"""What the compiler needs to know of a body before it chooses how to write it."""

from collections.abc import Iterator
from itertools import accumulate

from ...dsl.model import typed
from ...dsl.model.ruleset import Action, Ruleset

# CPython refuses about 20 nested loops, and 100 levels of indentation.
_LOOP = 6
_TALLEST = 48
_SHORT = 400  # characters of the ruleset


def _inner(node: typed.Statement) -> typed.Body:
    if isinstance(node, typed.If):
        return node.body + node.otherwise
    return node.body if isinstance(node, typed.For | typed.While) else ()


def _all(body: typed.Body) -> Iterator[typed.Statement]:
    waiting = list(body)
    while waiting:
        node = waiting.pop()
        waiting += _inner(node)
        yield node


class Shapes:
    """Answers about bodies, each worked out once."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._decides: dict[object, bool] = {}
        self._heights: dict[typed.Statement, int] = {}
        self._asking_again = {
            name
            for name, action in ruleset.actions.items()
            if action.effect and any(isinstance(node, typed.ChooseAgain) for node in _all(action.effect.body))
        }

    def decides(self, body: typed.Body) -> bool:
        return any(map(self._statement_decides, body))

    def _statement_decides(self, node: typed.Statement) -> bool:
        key, body = (node.routine, node.routine.body) if isinstance(node, typed.Run) else (node, _inner(node))
        if key not in self._decides:
            self._decides[key] = isinstance(node, typed.Choose) or self.decides(body)
        return self._decides[key]

    def _height(self, body: typed.Body) -> int:
        for node in body:
            if node not in self._heights:
                own = _LOOP if isinstance(node, typed.For | typed.While) else 1
                self._heights[node] = own + self._height(_inner(node))
        return max((self._heights[node] for node in body), default=0)

    def is_tall(self, body: typed.Body) -> bool:
        """Too deeply nested for Python, so that it must be flat."""
        return self._height(body) > _TALLEST

    def is_short(self, body: typed.Body) -> bool:
        """Worth writing out at each use."""
        sizes = accumulate(node.span.end - node.span.start for node in _all(body))
        is_plain = not any(isinstance(node, typed.Choose) for node in _all(body))
        return is_plain and all(size < _SHORT for size in sizes) and self._height(body) < 2 * _LOOP

    def is_straight(self, routine: typed.Routine) -> bool:
        """Has no loop and no early way out, so that it can stand in the midst of another."""
        leaves = any(isinstance(node, typed.Leave | typed.ChooseAgain) for node in _all(routine.body))
        return not leaves and self._height(routine.body) < _LOOP

    def asks_again(self, action: Action) -> bool:
        return action.name in self._asking_again
