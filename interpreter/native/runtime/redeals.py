"""Deals a seat's unknown cards anew, each to a place that could hold it.

A place goes by the card that lay there. A *pool* is a list of *groups* whose cards go only to each other's
places. A group is (its places, the cards that could lie there, a truth for every card that says the same).
"""

from .core import GAME, List, Word, buffer, copy_items, inline, is_below, state
from .lists import copy
from .luck import DEALS, one_below
from .memory import is_list

_PASSES = 3

_DEALT = buffer("dealt", lambda game: game.cards)
"""For each place, its new card."""
_HOLDER = buffer("holder", lambda game: game.cards)
"""For each card, its new place."""
_GROUP = buffer("group", lambda game: game.cards)
_CARDS, _FITS = 1, 2


def redeal(saved: List, pools: List, holders: List) -> None:
    """The state is a copy of `saved`. `holders` are as the lowering gives them."""
    copy_items(_DEALT, GAME.all_cards, GAME.cards)
    copy_items(_HOLDER, GAME.all_cards, GAME.cards)
    for pool in pools:
        if len(pool) == 1:
            _shuffle(pool[0][0])
        else:
            _stir(pool)
    for pool in pools:
        for group in pool:
            for place in group[0]:
                card = _DEALT[place]
                state[GAME.where + card], state[GAME.shown + card] = (
                    saved[GAME.where + place],
                    saved[GAME.shown + place],
                )
                state[GAME.reversed + card] = saved[GAME.reversed + place]
                state[GAME.origin + card] = saved[GAME.origin + place]
    for zone in range(GAME.first_zone, GAME.zones_end):
        pile = state[zone]
        for place in range(len(pile)):
            pile[place] = _DEALT[pile[place]]
    for holder in holders:
        held = state[holder[0]]
        state[holder[0]] = _in_frames(held, holder[1]) if len(holder[1]) else _renamed(held)


def _shuffle(places: List) -> None:
    for done in range(1, len(places)):
        place, other = places[done], places[one_below(DEALS, done + 1)]
        _DEALT[place], _DEALT[other] = _DEALT[other], _DEALT[place]


def _stir(pool: List) -> None:
    for group in pool:
        for place in group[0]:
            _GROUP[place] = group
    for _ in range(_PASSES):
        for group in pool:
            for place in group[0]:
                _trade(place)


@inline
def _trade(place: int) -> None:
    """Takes a card that could lie here. Its place gets ours, or that of a third place which takes ours."""
    own, other = _DEALT[place], _HOLDER[_wish(place)]
    if _GROUP[other][_FITS][own]:
        _put(_DEALT[other], place)
        _put(own, other)
        return
    third = _HOLDER[_wish(other)]
    if third != other and _GROUP[third][_FITS][own]:
        _put(_DEALT[other], place)
        _put(_DEALT[third], other)
        _put(own, third)


@inline
def _wish(place: int) -> Word:
    cards = _GROUP[place][_CARDS]
    return cards[one_below(DEALS, len(cards))]


@inline
def _put(card: int, place: int) -> None:
    _DEALT[place], _HOLDER[card] = card, place


def _in_frames(frame: Word, places: List) -> Word:
    if not is_list(frame):
        return frame
    made = copy(frame)
    for place in places:
        made[place] = _renamed(made[place])
    made[len(made) - 1] = _in_frames(made[len(made) - 1], places)
    return made


def _renamed(value: Word) -> Word:
    if not is_list(value):
        return _DEALT[value] if is_below(value, GAME.cards) else value
    made = copy(value)
    for place in range(len(made)):
        made[place] = _renamed(made[place])
    return made
