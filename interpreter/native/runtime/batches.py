"""Plays many games of simple bots for one call of the host, with a column of results for each figure."""

from ...chance import GAME_SEEDS
from ...fuel import FULL_TANK
from ...layout import DECISION, RESULT
from .cards import seats_mask
from .chance import (
    LANES,
    absorb_number,
    absorb_text,
    derived,
    open_sponge,
    random_number,
    seed_twisters,
    use_twister,
)
from .core import GAME, Game, List, Registers, buffer, export, inline, invoke, state
from .memory import memory
from .play import play, start, work
from .preferences import decide

BURNT, ENDING, WINNERS, DECISIONS, CHOICES, FIRST_REPORTED = range(6)
"""The columns. The slots that are reported follow, and then the measures."""

_MOST_RESULTS = 2**18


def columns(game: Game) -> int:
    return FIRST_REPORTED + len(game.reported) + len(game.measures)


def rows(game: Game) -> int:
    """The most games of one batch."""
    return max(min(_MOST_RESULTS // columns(game), 4096), 1)


RESULTS = buffer("results", lambda game: columns(game) * rows(game))
_REACHED = buffer("reached", lambda game: game.places)
"""For each place in the rules, whether any game has come to it."""
_SEEDS, _BOT_SEEDS = buffer("seeds", LANES), buffer("bot seeds", LANES)


class _Batch(Registers):
    run: List
    """The seed of the whole run, as text."""
    bots: List
    """As `decide` takes them."""
    stack: List
    first: int
    games: int
    limit: int
    done: int
    is_under_way: int


_batch = _Batch()


@export
def begin_batch(run: List, bots: List, stack: List, first: int, games: int, limit: int) -> None:
    _batch.run, _batch.bots, _batch.stack = run, bots, stack
    _batch.first, _batch.games, _batch.limit = first, games, limit
    _batch.done, _batch.is_under_way = 0, False


@export
def give_up_game() -> int:
    """After a trap. Gives the game's place in the batch."""
    _batch.done, _batch.is_under_way = _batch.done + 1, False
    return _batch.done - 1


@export
def play_batch(allowed: int) -> int:
    """Plays on for about so many ticks, and gives the number of games that are left."""
    while _batch.done < _batch.games and allowed > 0:
        if not _batch.is_under_way:
            _start_game()
            allowed -= work() + len(GAME.initial)
        pause_at = work() + allowed
        while _goes_on() and work() < pause_at:
            decide(_batch.bots, random_number())
        if not _goes_on():
            _record()
            _batch.done, _batch.is_under_way = _batch.done + 1, False
        allowed = pause_at - work()
    return _batch.games - _batch.done


@inline
def reach(place: int) -> None:
    _REACHED[place] = True


@inline
def _goes_on() -> bool:
    return bool(state[DECISION]) and play.decisions < _batch.limit


def _start_game() -> None:
    lane = _batch.done % LANES
    if not lane:
        for ahead in range(LANES):
            open_sponge()
            absorb_text(_batch.run)
            absorb_text(b"/game/")
            absorb_number(_batch.first + _batch.done + ahead)
            _SEEDS[ahead] = derived() % GAME_SEEDS
            open_sponge()
            absorb_number(_SEEDS[ahead])
            absorb_text(b"/random")
            _BOT_SEEDS[ahead] = derived()
        seed_twisters(_BOT_SEEDS)
    use_twister(lane)
    _batch.is_under_way, memory.aside = True, 0
    start(_SEEDS[lane], _batch.stack)


@inline
def _report(column: int, value: object) -> None:
    RESULTS[column * _batch.games + _batch.done] = value


def _record() -> None:
    is_over = not state[DECISION]
    _report(ENDING, state[RESULT][0] if is_over else None)
    _report(WINNERS, seats_mask(state[RESULT][1]) if is_over else 0)
    _report(DECISIONS, play.decisions)
    _report(CHOICES, play.choices)
    _report(BURNT, memory.burnt + FULL_TANK - memory.fuel)
    for place in range(len(GAME.reported)):
        _report(FIRST_REPORTED + place, state[GAME.reported[place]])
    fuel, memory.fuel = memory.fuel, FULL_TANK
    for place in range(len(GAME.measures)):
        _report(
            FIRST_REPORTED + len(GAME.reported) + place, invoke(GAME.measures[place]) if is_over else None
        )
    memory.aside, memory.fuel = memory.aside + FULL_TANK - memory.fuel, fuel
