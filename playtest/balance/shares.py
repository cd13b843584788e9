"""Who plays against whom, and what part of a win each side gets."""

from collections.abc import Sequence

from ...interpreter import Rules
from ...interpreter.engine import Board

Side = tuple[int, ...]
"""The seats of a team, all those of a co-operative game, or one seat by itself."""


def sides_of(rules: Rules) -> tuple[Side, ...]:
    return Board(rules).sides


def shares(sides: Sequence[Side], winners: Sequence[int]) -> list[float]:
    """For each side. Sides that win together share the win."""
    won = [any(seat in winners for seat in side) for side in sides]
    return [each / max(sum(won), 1) for each in won]
