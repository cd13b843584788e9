"""A tree of moves for each seat, and the choice of a move from it.

The trees are one hash table. A *way* is a digest of the moves that lead to a node.
Below an action come its picks.
"""

from .core import (
    BYTES,
    GAME,
    List,
    Registers,
    Word,
    bits_of,
    buffer,
    float_in,
    inline,
    rotated,
    set_length,
    shifted_down,
    square_root,
)
from .lists import digest
from .luck import CHOICE, mixed, one_below
from .memory import add_pending, append, begin_pending, end_pending, is_list, new_list
from .playouts import REWARDS

_LEAST_EXPLORATION = 0.05
_WIDE = 16
"""With more picks than this, a node takes them up gradually."""
_DRAFTED = 12
_MOST_NODES = 2**19
_MOST_CREDITS = 1024

WAY, VISITS, CHANCES, REWARD, SHARE, _WIDTH = range(6)
"""The items of a node. The last two are floats, summed over its visits."""

_NODES = buffer("nodes", _MOST_NODES * _WIDTH)
_PLACES = buffer("places", lambda game: game.players + 1)
"""The way that play has gone in each seat's tree."""
_CREDITS = buffer("credits", 2 * _MOST_CREDITS)
"""The ways of this playout, each followed by the seat that chose it."""


class _Trees(Registers):
    mask: int
    room: int
    action: int
    pick: Word
    """The move that `descend` chose."""
    playouts: int
    total: int
    squares: int
    exploration: int
    """The bits of floats: the sums of the rewards and of their squares, and their standard deviation."""


trees = _Trees()


def plant(playouts: int) -> None:
    size = 1024
    while size < _MOST_NODES and size < 16 * playouts:
        size *= 2
    for place in range(size * _WIDTH):
        _NODES[place] = 0
    trees.mask, trees.room = size - 1, size // 2
    trees.playouts, trees.total, trees.squares, trees.exploration = 0, 0, 0, bits_of(0.5)


@inline
def top(seat: int) -> int:
    return mixed(seat)


@inline
def under(way: int, key: int) -> int:
    return mixed(rotated(way, 23) + key + 1)


@inline
def key_of(pick: Word) -> int:
    return digest(pick, deep=True) if is_list(pick) else int(pick)


def node(way: int) -> List:
    """All 0 if it is new."""
    place = shifted_down(way, 32) & trees.mask
    while _NODES[place * _WIDTH + VISITS] and _NODES[place * _WIDTH + WAY] != way:
        place = place + 1 & trees.mask
    return List(_NODES + place * _WIDTH * BYTES)


def climb_to_the_tops() -> None:
    set_length(_CREDITS, 0)
    for seat in range(1, GAME.players + 1):
        _PLACES[seat] = top(seat)


def descend(seat: int, actions: List, picks_of_each: List, is_sealed: int, news: int) -> int:
    """Chooses the seat's move, and moves on in every tree. Gives how often that move has been tried.

    With other `news`, the seat is at another node.
    """
    ways = new_list(len(actions))
    for action in actions:
        append(ways, under(_PLACES[seat] + news, action))
    place = _select(ways)
    named, trees.action, picks = ways[place], actions[place], picks_of_each[place]
    is_wide = len(picks) > _WIDE
    if is_wide:
        picks = _shortlist(named, picks)
    ways = new_list(len(picks))
    for pick in picks:
        append(ways, under(named, key_of(pick)))
    place = _select(ways)
    trees.pick = picks[place]
    _credit(named, seat)
    _credit(ways[place], seat)
    if is_wide:
        for part in _parts(trees.pick):
            _credit(under(~named, part), seat)
    # Others must not answer a move that they cannot see.
    told = -1 if is_sealed else under(trees.action, 0 if GAME.is_secret[trees.action] else key_of(trees.pick))
    for other in range(1, GAME.players + 1):
        _PLACES[other] = ways[place] if other == seat else under(_PLACES[other], told)
    return int(node(ways[place])[VISITS])


def _select(ways: List) -> int:
    """The place of one that is untried, or else of the one with the highest upper confidence bound."""
    if len(ways) == 1:
        return 0
    best, highest, untried = 0, -1.0, new_list(len(ways))
    for place in range(len(ways)):
        child = node(ways[place])
        if not child[VISITS]:
            append(untried, place)
            continue
        child[CHANCES] += 1
        visits = float(child[VISITS])
        bound = float_in(child[REWARD]) / visits + float_in(trees.exploration) * square_root(
            _log(child[CHANCES]) / visits
        )
        if bound > highest:
            best, highest = place, bound
    return int(untried[one_below(CHOICE, len(untried))]) if len(untried) else best


@inline
def _log(number: int) -> float:
    """To four places, from a float's exponent and a short series for the rest."""
    bits = bits_of(float(number))
    rest = float_in(bits & 2**52 - 1 | 1023 << 52)
    z = (rest - 1.0) / (rest + 1.0)
    return float((bits >> 52) - 1023) * 0.693147180559945 + z * (2.0 + z * z * (2 / 3 + z * z * 0.42))


def _shortlist(named: int, picks: List) -> List:
    """Of very many picks: those tried so far, or a new one whose parts have done well."""
    tried = new_list(len(picks))
    for pick in picks:
        if node(under(named, key_of(pick)))[VISITS]:
            append(tried, pick)
    if len(tried) * len(tried) > 4 * node(named)[VISITS]:
        return tried
    highest = -2.0
    for _ in range(_DRAFTED):
        pick = picks[one_below(CHOICE, len(picks))]
        promise = _promise(named, pick) - (1.5 if node(under(named, key_of(pick)))[VISITS] else 0.0)
        if promise > highest:
            highest, tried[0] = promise, pick
    set_length(tried, 1)
    return tried


def _promise(named: int, pick: Word) -> float:
    """How the picks have fared that share its parts, such as one card."""
    total, parts = 0.0, _parts(pick)
    for part in parts:
        shared = node(under(~named, part))
        total += (float_in(shared[REWARD]) + 1.0) / float(shared[VISITS] + 1)
    return total / float(max(len(parts), 1))


def _parts(pick: Word) -> List:
    start = begin_pending()
    _add_parts(pick)
    return end_pending(start)


def _add_parts(pick: Word) -> None:
    if not is_list(pick):
        add_pending(pick)
        return
    for part in pick:
        _add_parts(part)


@inline
def _credit(way: int, seat: int) -> None:
    if len(_CREDITS) < 2 * _MOST_CREDITS:
        append(_CREDITS, way)
        append(_CREDITS, seat)


def back_up(searcher: int, share: float) -> None:
    """Adds the playout's REWARDS to its nodes. In a table that is full, only to those that are there."""
    _explore_by_the_spread(float_in(REWARDS[searcher]))
    for place in range(len(_CREDITS) // 2):
        way, seat = _CREDITS[2 * place], _CREDITS[2 * place + 1]
        reached = node(way)
        if not reached[VISITS]:
            if not trees.room:
                continue
            reached[WAY], trees.room = way, trees.room - 1
        reached[VISITS] += 1
        reached[REWARD] = bits_of(float_in(reached[REWARD]) + float_in(REWARDS[seat]))
        reached[SHARE] = bits_of(float_in(reached[SHARE]) + share)


def _explore_by_the_spread(reward: float) -> None:
    """Wins and losses lie further apart than margins do. Until that shows, a wide spread is assumed."""
    trees.playouts += 1
    total, squares = float_in(trees.total) + reward, float_in(trees.squares) + reward * reward
    count = float(trees.playouts)
    spread = square_root((squares - total * total / count + 0.25) / count)
    trees.total, trees.squares = bits_of(total), bits_of(squares)
    trees.exploration = bits_of(max(spread, _LEAST_EXPLORATION))
