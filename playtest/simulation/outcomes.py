"""Plays one game of bots, and keeps the few facts that the figures are made from."""

from collections.abc import Callable
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple

from ...dsl.base.diagnostics import shortened
from ...dsl.base.numbers import Number
from ...dsl.model.ruleset import Measure
from ...dsl.model.typed import Sentence
from ...interpreter import Rules
from ...interpreter.compiler.module import RULE_FAILURES
from ...interpreter.layout import DECISION, FUEL, RESULT, State
from ...interpreter.primitives import FULL_TANK
from ...interpreter.view.sentences import Phrase
from ...interpreter.view.values import typed_text
from ..bots.seats import play_out

_LONGEST_LABEL = 200

Group = tuple[()] | tuple[bool, Number, str]
"""One value of a measure's `by`, or one ending, in a form that sorts numbers first. Its text comes last."""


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


class Outcome(NamedTuple):
    """An unfinished game has no ending, no winners and no measures."""

    ending: str | None
    winners: tuple[int, ...]
    decisions: int
    choices: int
    scores: tuple[Number, ...]
    fired: tuple[int, ...]
    """In the order of the layout's `counters`."""
    measures: tuple[tuple[Number | None, Group], ...]


class Recorder:
    """Looks up beforehand all that it can, since a whole game may take only 100 microseconds."""

    def __init__(self, setup: Setup, limit: int) -> None:
        self.setup, self.limit = setup, limit
        self.program = program = setup.rules.fast
        self._scores = _getter(list(program.layout.slots["score"].values()))
        self._fired = _getter(list(program.layout.counters.values()))
        self._measures = [self._measurer(measure) for measure in program.ruleset.measures.values()]
        self._template = cache(_template)

    def play(self, seed: int) -> Outcome:
        """Raises RulesetError if a rule or a measure fails."""
        machine = play_out(self.setup.rules, self.setup.seats, seed, self.limit)
        state = machine.state
        ending, winners, measures = None, (), []
        if not state[DECISION]:
            reason, winners = state[RESULT]
            ending = self._template(reason.sentence if isinstance(reason, Phrase) else reason)
            state[FUEL] = FULL_TANK
            measures = [measure(state) for measure in self._measures]
        scores, fired = self._scores(state), self._fired(state)
        return Outcome(ending, winners, machine.decisions, machine.choices, scores, fired, tuple(measures))

    def _measurer(self, measure: Measure) -> Callable[[State], tuple[Number | None, Group]]:
        program, by = self.program, measure.by
        value, key = program.function(measure.value), by and program.function(by)

        @cache
        def group(told_apart_by: Any) -> Group:
            return group_of(program.values.public(told_apart_by, by.type)) if by else ()

        def take(state: State) -> tuple[Number | None, Group]:
            try:
                return value(state), group(key and key(state))
            except RULE_FAILURES as error:
                failure = program.failure(error, measure.value.span)
                note = f'the game itself ends well; this is in the measure "{measure.name}"'
                raise type(failure)(each.with_note(note) for each in failure.diagnostics) from None

        return take


def _getter(slots: list[int]) -> Callable[[State], tuple[Any, ...]]:
    return itemgetter(*slots) if len(slots) > 1 else lambda state: tuple([state[slot] for slot in slots])


def _template(reason: Sentence | str | None) -> str:
    """A sentence with its placeholders left in, so that there are only as many endings as were written."""
    if not isinstance(reason, Sentence):
        return one_line(typed_text(reason))
    parts = (part if isinstance(part, str) else f"{{{part.value.span.written}}}" for part in reason.parts)
    return one_line("".join(parts))
