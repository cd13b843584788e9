"""Runs a game from decision to decision, as the reference's `Machine` does."""

from ....dsl.base.limits import MAX_LEGAL_ACTIONS
from ...fuel import FULL_TANK
from ...layout import ACTOR, DECISION, PLAYER, SEED, STACK, STALLED
from .cards import lay_out
from .core import GAME, List, Registers, Trap, Word, buffer, copy_items, inline, invoke, set_length, state
from .memory import append, empty_arena, memory, refuel, tidy
from .origins import origins

OFFER, TAKE, ACTION, IS_LAST_RESORT, PATIENCE = range(5)
"""The items of a choice: two functions, the action's place in the ruleset, a truth, and a number or none."""

WORK_A_CALL = 100_000_000
"""In ticks. The host cannot heed Ctrl-C until a call returns."""
_A_DECISION = 300

OFFERED = buffer("offered", lambda game: game.most_choices)
"""The choices that allow something now."""
PICKS = buffer("picks", lambda game: game.most_choices)
"""The list of picks for each of those."""


class _Play(Registers):
    decisions: int
    choices: int
    """The number of legal actions, summed over the decisions so far."""
    legal: int


play = _Play()


def start(seed: int, stack: List) -> None:
    copy_items(state, GAME.initial, len(GAME.initial))
    for zone in range(GAME.first_zone, GAME.zones_end):
        lay_out(zone, GAME.initial_piles[zone - GAME.first_zone])
    state[SEED], state[STACK], origins.are_known = seed, stack, True
    play.decisions, play.choices, memory.burnt, memory.fuel = 0, 0, 0, FULL_TANK
    empty_arena()
    _advance(GAME.first_block)


@inline
def work() -> int:
    """The ticks of this game so far, with those of its bots."""
    return memory.burnt + memory.aside + play.decisions * _A_DECISION + FULL_TANK - memory.fuel


@inline
def take(choice: List, pick: Word) -> None:
    """Takes one of the offers, and runs on to the next decision."""
    play.decisions += 1
    play.choices += play.legal
    refuel()
    _advance(invoke(choice[TAKE], pick))


def _advance(block: int) -> None:
    while block > 0:
        block = invoke(GAME.blocks[block])
    state[DECISION] = -block
    if block:
        if memory.free > memory.tidy_at:
            tidy()
        list_offers()


@inline
def list_offers() -> None:
    refuel()
    set_length(OFFERED, 0)
    play.legal = 0
    for choice in GAME.decisions[state[DECISION]]:
        picks = invoke(choice[OFFER], state[ACTOR], state[PLAYER])
        if len(picks):
            play.legal += len(picks)
            PICKS[len(OFFERED)] = picks
            append(OFFERED, choice)
    if not play.legal or play.legal > MAX_LEGAL_ACTIONS:
        raise Trap


@inline
def _is_due(choice: List) -> bool:
    return choice[PATIENCE] is not None and bool(state[STALLED] >= choice[PATIENCE])


def keep_willing() -> None:
    """Drops the last resorts from the offers; or all but those whose time has come."""
    due, ordinary = 0, 0
    for choice in OFFERED:
        due, ordinary = due + _is_due(choice), ordinary + (not choice[IS_LAST_RESORT])
    if ordinary < len(OFFERED) and (due or ordinary):
        kept = 0
        for place in range(len(OFFERED)):
            if _is_due(OFFERED[place]) if due else not OFFERED[place][IS_LAST_RESORT]:
                OFFERED[kept], PICKS[kept] = OFFERED[place], PICKS[place]
                kept += 1
        set_length(OFFERED, kept)


@inline
def take_drawn(number: float) -> None:
    """An offer uniformly, and then one of its picks uniformly, both by one number from 0 up to 1."""
    drawn = number * float(len(OFFERED))
    picks = PICKS[int(drawn)]
    take(OFFERED[int(drawn)], picks[int((drawn - float(int(drawn))) * float(len(picks)))])


def take_any(number: float) -> None:
    """Any of the legal actions with the same chance."""
    left, place = int(number * float(play.legal)), 0
    while left >= len(PICKS[place]):
        left, place = left - len(PICKS[place]), place + 1
    take(OFFERED[place], PICKS[place][left])
