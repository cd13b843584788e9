"""Says which requirements leave a seat with no legal action."""

from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import Any

from ...dsl.base.diagnostics import Code, Diagnostic
from ...dsl.base.source import Span
from ...dsl.model import typed
from ...dsl.model.ruleset import Action, Requirement
from ...interpreter.compiler.module import RULE_FAILURES
from ...interpreter.compiler.offers import domain, holds
from ...interpreter.layout import ACTOR, DECISION, FUEL, PLAYER, State
from ...interpreter.primitives import FULL_TANK
from ...interpreter.program import Program
from .meter import OutOfWork

_MOST_ACTIONS = 10
_MOST_TRIED = 500
_MOST_NAMED = 4


def with_obstacles(failure: Diagnostic, program: Program, state: State) -> Diagnostic:
    """`state` is as the failure left it."""
    if failure.code != Code.NO_LEGAL_ACTION:
        return failure
    state[FUEL] = FULL_TANK
    for choice in program.decisions[state[DECISION]].choices[:_MOST_ACTIONS]:
        found = _obstacles(program, state, choice.action, (state[ACTOR], state[PLAYER]))
        try:
            obstacles = list(dict.fromkeys(islice(found, _MOST_TRIED)))
        except (OutOfWork, *RULE_FAILURES):
            continue
        for obstacle in obstacles[:_MOST_NAMED]:
            failure = failure.with_note(f'"{choice.action.name}" {_worded(obstacle)}')
    return failure


def _obstacles(
    program: Program, state: State, action: Action, values: tuple[Any, ...]
) -> Iterator[Requirement | typed.Binder]:
    """For each way to go on from these seats and picks, the first requirement or empty pick in its way."""

    def evaluate(expression: typed.Expression) -> Any:
        arguments = (value for _, value in zip_longest(action.parameters, values))
        return program.function(expression, action.parameters)(state, *arguments)

    made = len(values) - 2
    for requirement in action.requires:
        if program.picks_needed(requirement) == made and not evaluate(holds(requirement)):
            yield requirement
            return
    for pick in action.picks[made : made + 1]:
        if not (choices := evaluate(domain(pick))):
            yield pick
        for choice in choices:
            yield from _obstacles(program, state, action, (*values, choice))


def _worded(obstacle: Requirement | typed.Binder) -> str:
    if isinstance(obstacle, Requirement):
        return f'is blocked by the requirement "{obstacle.name}", at {_place(obstacle.span)}'
    return f'has nothing to pick for "{obstacle.local.name}", at {_place(obstacle.source.span)}'


def _place(span: Span) -> str:
    return f"{span.source.name}:{span.line}"
