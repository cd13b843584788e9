"""A whole game of random bots, as fast as it can be played."""

from collections.abc import Callable
from itertools import repeat, starmap

from .compiler.hurried import CHOICES, RANDOM
from .compiler.module import RULE_FAILURES
from .errors import GameOver, LeaveStep
from .layout import FUEL, SEED
from .machine import Machine
from .primitives import FULL_TANK
from .rules import Rules


def play_at_random(rules: Rules, seed: int, stream: Callable[[], Callable[[], float]], limit: int) -> Machine:
    """What `play_randomly` would make of a new game. `stream` gives its random numbers from the start."""
    program = rules.hurried
    layout = program.layout
    state = layout.copy(layout.initial)
    state[SEED], state[FUEL] = seed, FULL_TANK
    # One number for each decision, so that running out of them is the limit.
    state[RANDOM] = starmap(stream(), repeat((), limit))
    try:
        program.settle(state)
        program.run(state, program.first_block)
    except GameOver:
        decisions, state[RANDOM] = sum(state[layout.action_counters]), 0
        state[CHOICES] += decisions
        return Machine(rules.fast, state, [], decisions, state[CHOICES])
    except (StopIteration, LeaveStep, *RULE_FAILURES):
        pass
    # The hurried build can neither stop half way nor explain a failure, so the game is played again.
    machine = Machine.start(rules.fast, seed)
    machine.play_randomly(stream(), limit)
    return machine
