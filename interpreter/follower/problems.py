"""What a search is given, and what it gives back."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ...dsl.model.ruleset import Action
from .guess import Guess
from .record import Legal


class Problem(NamedTuple):
    """What a seat is asked, and the games that it may be in."""

    guesses: Sequence[Guess]
    seat: int
    moves: Legal
    seed: int


class Tried(NamedTuple):
    """One move. Its reward, and its share of the win, are summed over its visits."""

    action: Action
    pick: Any
    visits: int
    reward: float
    share: float


class Findings(NamedTuple):
    """`failed` counts the playouts that could not go on."""

    tried: list[Tried]
    failed: int
