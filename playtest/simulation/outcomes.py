"""Plays games of bots, and keeps the few facts that the figures are made from."""

from functools import lru_cache
from typing import Any, NamedTuple

from ...dsl.base.diagnostics import shortened
from ...dsl.base.numbers import Number
from ...interpreter import Rules
from ...interpreter.engine import Doubts, Run, play_each, play_run, slow_because, typed_text
from ..bots.seats import are_simple, play_out

_LONGEST_LABEL = 200

Group = tuple[()] | tuple[bool, Number, str]
"""One value of a measure's `by`, or one ending, in a form that sorts numbers first. Its text comes last."""


@lru_cache(maxsize=1024, typed=True)
def group_of(value: Any) -> tuple[bool, Number, str]:
    is_number = isinstance(value, Number) and not isinstance(value, bool)
    return not is_number, value if is_number else 0, one_line(typed_text(value))


def one_line(text: str) -> str:
    return shortened(" ".join(text.split()), _LONGEST_LABEL)


class Setup(NamedTuple):
    """What is simulated: rules, and the kind of bot in each seat. `game` is as the user named it."""

    game: str
    rules: Rules
    seats: tuple[str, ...]
    label: str = ""
    variant: str = ""
    """If the rules are not those of `game`, the text of a variant of it that has them."""

    def play(self, run: int, games: range, limit: int) -> Run:
        if are_simple(self.seats):
            return play_run(self.rules, self.seats, run, games, limit)
        rules, doubts = self.rules, Doubts()
        outcomes = play_each(rules, lambda seed: play_out(rules, self.seats, seed, limit, doubts), run, games)
        return Run(outcomes, 0, slow_because(rules), doubts)
