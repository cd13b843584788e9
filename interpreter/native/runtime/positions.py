"""Stands at a state that the host has passed in, and plays on from it on given luck."""

from ...fuel import FULL_TANK
from ...layout import DECISION, RESULT, SEED
from .cards import lay_out, seats_mask
from .core import GAME, List, Registers, Trap, Word, buffer, copy_items, export, inline, state
from .luck import PLAY, fraction, seed_stream
from .memory import empty_arena, memory
from .origins import origins
from .play import ACTION, WORK_A_CALL, play, take, work
from .preferences import decide

IS_OVER, WINNERS, WORK, FIRST_SCORE = range(4)
"""The items of a row of endings."""
MOST_ENDINGS = 4096
ENDINGS = buffer("endings", lambda game: MOST_ENDINGS * (FIRST_SCORE + game.players))


def stand_at(saved: List, luck: int) -> None:
    """The same luck gives the same shuffles, and the same numbers to bots. No offers are listed."""
    copy_items(state, saved, len(GAME.initial))
    for zone in range(GAME.first_zone, GAME.zones_end):
        state[zone] = GAME.initial[zone]
        lay_out(zone, saved[zone])
    state[SEED], origins.are_known = luck, False
    seed_stream(PLAY, luck)
    play.decisions, play.choices, memory.burnt, memory.aside, memory.fuel = 0, 0, 0, 0, FULL_TANK
    empty_arena()


def take_named(action: int, pick: Word) -> None:
    """`action` is a place among the ruleset's."""
    for choice in GAME.decisions[state[DECISION]]:
        if choice[ACTION] == action:
            take(choice, pick)
            return
    raise Trap


class _Tries(Registers):
    saved: List
    tries: List
    """Each is (action, pick, luck)."""
    bots: List
    limit: int
    done: int
    is_under_way: int


_tries = _Tries()


@export
def begin_tries(saved: List, tries: List, bots: List, limit: int) -> None:
    _tries.saved, _tries.tries, _tries.bots, _tries.limit = saved, tries, bots, limit
    _tries.done, _tries.is_under_way = 0, False


@export
def give_up_try() -> int:
    """After a trap. Gives the try's place."""
    _tries.done, _tries.is_under_way = _tries.done + 1, False
    return _tries.done - 1


@export
def play_tries() -> int:
    """Plays on for a while, and gives the number of tries that are left."""
    allowed = WORK_A_CALL
    while _tries.done < len(_tries.tries) and allowed > 0:
        if not _tries.is_under_way:
            action_pick_luck = _tries.tries[_tries.done]
            stand_at(_tries.saved, action_pick_luck[2])
            take_named(action_pick_luck[0], action_pick_luck[1])
            _tries.is_under_way = True
            allowed -= work() + len(GAME.initial)
        pause_at = work() + allowed
        while _goes_on() and work() < pause_at:
            decide(_tries.bots, fraction(PLAY))
        if not _goes_on():
            _record(_tries.done * (FIRST_SCORE + GAME.players))
            _tries.done, _tries.is_under_way = _tries.done + 1, False
        allowed = pause_at - work()
    return len(_tries.tries) - _tries.done


@inline
def _goes_on() -> bool:
    return bool(state[DECISION]) and play.decisions < _tries.limit


def _record(row: int) -> None:
    ENDINGS[row + IS_OVER], ENDINGS[row + WORK] = not state[DECISION], work()
    ENDINGS[row + WINNERS] = 0 if state[DECISION] else seats_mask(state[RESULT][1])
    for place in range(GAME.players):
        ENDINGS[row + FIRST_SCORE + place] = state[GAME.reported[place]]
