"""Work is counted in ticks, of about one operation of Python, and paid from a tank that each decision fills.

What is only told, such as a sentence, is worked out *aside*, from a second tank that the trace holds. So a
loud game and a quiet one leave the rules the same fuel.
"""

from typing import NoReturn

from ..dsl.base.diagnostics import Code
from ..dsl.base.limits import MAX_WORK
from .errors import Fault
from .layout import FUEL, TRACE, State

STEP = 8
"""The ticks of a step, which is what the limit on work counts: a statement, or a round of a loop."""
FULL_TANK = MAX_WORK * STEP


def refuel(state: State, tanks: int = 1) -> None:
    state[FUEL] = tanks * FULL_TANK
    if trace := state[TRACE]:
        trace.fuel = FULL_TANK


def fuel_left(state: State) -> int:
    """In both tanks."""
    trace = state[TRACE]
    return int(max(state[FUEL], 0) + (trace.fuel or 0 if trace else 0))


def exhausted() -> NoReturn:
    cause = "a loop may never end, or a search be too wide"
    raise Fault(f"this takes more than {MAX_WORK:,} steps with no decision; {cause}", Code.LIMIT)


def pay(state: State, ticks: int) -> None:
    state[FUEL] -= ticks
    if state[FUEL] < 0:
        exhausted()


def begin_aside(state: State) -> int | None:
    """Changes tanks, unless there is only one or that is done already. Gives what `end_aside` takes."""
    trace = state[TRACE]
    if trace is None or trace.fuel is None:
        return None
    saved: int = state[FUEL]
    state[FUEL], trace.fuel = trace.fuel, None
    return saved


def end_aside(state: State, saved: int | None) -> None:
    if saved is not None:
        state[TRACE].fuel, state[FUEL] = state[FUEL], saved
