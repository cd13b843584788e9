"""What a search is given, and what it gives back."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .guess import Guess
from .record import Legal


class Problem(NamedTuple):
    """What a seat is asked, and the games that it may be in."""

    guesses: Sequence[Guess]
    seat: int
    moves: Legal
    """At face value."""
    own_picks: Sequence[Sequence[Sequence[Any]] | None]
    """For each guess, the same picks in its own copies of the cards. None where no copies are alike."""
    seed: int
    is_less_better: bool
    """Of the estimate, or of the scores that stand in for it."""


class Tried(NamedTuple):
    """One move. Its reward, and its share of the win, are summed over its visits."""

    offer: int
    pick: int
    """Places among the problem's moves."""
    visits: int
    reward: float
    share: float


class Findings(NamedTuple):
    """Best first. `failed` counts the playouts that could not go on."""

    tried: list[Tried]
    failed: int
    work: int
    """In the ticks of the back end that searched."""
