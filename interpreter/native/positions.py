"""Plays on natively from a state of the reference, to see where a move leads."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ...dsl.base.limits import MAX_NUMBER
from ...dsl.base.numbers import Number
from ..layout import FIXED_ROLLS, SEED, STACK, TRACE, State
from .games import NativeGames
from .host import Trapped
from .runtime import positions


class Try(NamedTuple):
    """A first move, and a number from 0 up to 2**53. The same luck gives the same shuffles and draws."""

    action: int
    """Its place among the ruleset's."""
    pick: Any
    luck: int


class Ending(NamedTuple):
    """`winners` is a mask, and `work` is in ticks."""

    is_over: bool
    winners: int
    work: int
    scores: tuple[Number, ...]


def portable(state: State) -> State:
    """As `stand_at` takes it: without its events, its seed and what was fixed beforehand."""
    state = state[:]
    state[TRACE], state[SEED], state[STACK], state[FIXED_ROLLS] = None, 0, (), ()
    return state


def play_on(
    native: NativeGames, state: State, tries: Sequence[Try], bots: Sequence[int | None], limit: int
) -> Iterator[Ending | None]:
    """Each try to the end, or for `limit` decisions; None where it trapped. Raises Unrepresentable.

    The state is that of a quiet game. `bots` is what `games.numbered` gives.
    """
    width = positions.FIRST_SCORE + native.game.players
    for first in range(0, len(tries), positions.MOST_ENDINGS):
        some, trapped = tries[first : first + positions.MOST_ENDINGS], set()
        with native.lock:
            given = native.encode(portable(state), some, bots)
            native.instance.call("begin_tries", *given, min(limit, MAX_NUMBER))
            left = len(some)
            while left:
                try:
                    left = native.instance.call("play_tries")
                except Trapped:
                    trapped.add(native.instance.call("give_up_try"))
            words = native.items("endings", len(some) * width).tolist()
        for place in range(len(some)):
            is_over, winners, work, *scores = words[place * width : (place + 1) * width]
            yield (
                None
                if place in trapped
                else Ending(bool(is_over), winners, work, tuple(native.decode(scores)))
            )
