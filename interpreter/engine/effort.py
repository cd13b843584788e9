"""A count of work that stands for time, but is the same on every machine."""

from ..layout import State

# Each is about how many native ticks take as long, as measured on the shipped games.
REFERENCE_TICK = 130
_A_STATE, _A_SLOT = 500_000, 1000
_A_MOVE = 25_000


class Effort:
    """`work` is in native ticks."""

    def __init__(self) -> None:
        self.work = 0

    def count_fuel(self, ticks: int) -> None:
        """That the reference has burnt."""
        self.work += ticks * REFERENCE_TICK

    def count_states(self, state: State, times: float = 1) -> None:
        """For Python's going through one: to copy and compare it, or to hand it to native code."""
        self.work += int(times * (_A_STATE + _A_SLOT * len(state)))

    def count_moves(self, moves: int) -> None:
        """For Python's part in listing or trying them."""
        self.work += moves * _A_MOVE
