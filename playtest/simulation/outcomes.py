"""Plays one game of bots, and keeps the few facts that the figures are made from."""

from functools import lru_cache
from typing import Any, NamedTuple

from ...dsl.base.diagnostics import shortened
from ...dsl.base.numbers import Number
from ...interpreter import Rules
from ...interpreter.engine import Outcome as Outcome
from ...interpreter.engine import typed_text
from ..bots.seats import play_out

_LONGEST_LABEL = 200

Group = tuple[()] | tuple[bool, Number, str]
"""One value of a measure's `by`, or one ending, in a form that sorts numbers first. Its text comes last."""


@lru_cache(maxsize=1024, typed=True)
def group_of(value: Any) -> Group:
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


class Recorder(NamedTuple):
    """Its outcomes have their endings in one line, and a `Group` with each measure."""

    setup: Setup
    limit: int

    def play(self, seed: int) -> Outcome:
        """Raises RulesetError if a rule or a measure fails."""
        rules = self.setup.rules
        outcome = play_out(rules, self.setup.seats, seed, self.limit)
        if outcome.ending is None:
            return outcome
        taken = zip(rules.ruleset.measures.values(), outcome.measures, strict=True)
        measures = [(value, group_of(by) if measure.by else ()) for measure, (value, by) in taken]
        return Outcome(_ending(outcome.ending), *outcome[1:-1], tuple(measures))


_ending = lru_cache(maxsize=1024)(one_line)
