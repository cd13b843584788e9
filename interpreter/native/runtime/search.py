"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012)."""

from ...layout import ACTOR, DECISION
from .cards import seers, zone
from .core import GAME, List, Registers, Trap, export, float_in, state
from .lists import place_of
from .luck import CHOICE, DEALS, mixed, seed_stream
from .memory import append, empty_arena, new_list
from .play import ACTION, OFFERED, PICKS, WORK_A_CALL, keep_willing, list_offers, take, work
from .playouts import (
    GAUGES,
    MOST_WORK,
    REWARDS,
    forget_gauges,
    keep_as_gauge,
    play_on,
    set_direction,
    set_rewards,
    set_scale,
    share_of_the_win,
    take_at_random,
)
from .positions import stand_at, take_named
from .redeals import redeal
from .trees import (
    REWARD,
    SHARE,
    VISITS,
    back_up,
    climb_to_the_tops,
    descend,
    key_of,
    node,
    plant,
    top,
    trees,
    under,
)

PARTS_OF_ONE = 2**20
"""Rewards and shares are reported in these."""
_DEEPEST = 24
_MOST_NEWS = 2
_WILD_EVERY = 3
"""Of the tries of a sealed move, one in so many meets random rivals.

Trees that choose at once fall into step, and then a move that only ever loses or draws can look safe.
"""
_A_PLAYOUT = 8000
"""In ticks."""


class _Search(Registers):
    guesses: List
    """Each is a state, the pools of `redeals.py`, and `picks` in its own copies of the cards, or none."""
    holders: List
    seat: int
    actions: List
    picks: List
    """The seat's real moves, which a sample need not allow."""
    seed: int
    playouts: int
    most_work: int
    spent: int
    done: int
    """Below 0 while gauging."""


_search = _Search()


@export
def begin_search(
    guesses: List, holders: List, seat: int, actions: List, picks: List, seed: int, is_less_better: int
) -> None:
    set_direction(is_less_better)
    _search.guesses, _search.holders, _search.seed = guesses, holders, seed
    _search.seat, _search.actions, _search.picks = seat, actions, picks


@export
def grow_trees(playouts: int, most_work: int) -> int:
    """Starts the search, and goes on as `resume_search` does."""
    _search.playouts, _search.most_work, _search.spent, _search.done = playouts, most_work, 0, -GAUGES
    seed_stream(CHOICE, _search.seed)
    plant(playouts)
    forget_gauges()
    return resume_search()


@export
def resume_search() -> int:
    """Searches for a while, and gives 0 when it is done."""
    pause_at = _search.spent + WORK_A_CALL
    while _search.done < _search.playouts and (_search.spent < _search.most_work or _search.done < 1):
        if _search.spent > pause_at:
            return 1
        if _search.done < 0:
            _gauge(_search.done + GAUGES)
        else:
            if not _search.done:
                set_scale()
            _grow()
        _charge()
    return 0


@export
def give_up_playout() -> int:
    """After a trap. The real game would stop there too, so nobody gains by it. Gives 0 for a gauge."""
    if _search.done >= 0:
        for seat in range(1, GAME.players + 1):
            REWARDS[seat] = 0
        back_up(_search.seat, 0.0)
    _charge()
    return int(_search.done > 0)


@export
def search_results() -> List:
    """The work done, and of each move tried: the places of its action and pick, visits, reward and share."""
    empty_arena()
    count = 0
    for picks in _search.picks:
        count += len(picks)
    results = new_list(1 + 5 * count)
    append(results, _search.spent)
    for place in range(len(_search.actions)):
        named, picks = under(top(_search.seat), _search.actions[place]), _search.picks[place]
        for number in range(len(picks)):
            move = node(under(named, key_of(picks[number])))
            if move[VISITS]:
                append(results, place)
                append(results, number)
                append(results, move[VISITS])
                append(results, int(float_in(move[REWARD]) * float(PARTS_OF_ONE)))
                append(results, int(float_in(move[SHARE]) * float(PARTS_OF_ONE)))
    return results


@export
def sample(number: int) -> List:
    """Stands at a redeal of one of the guesses, and gives that guess's state."""
    guess = _search.guesses[number % len(_search.guesses)]
    stand_at(guess[0], _search.seed + number)
    seed_stream(DEALS, _search.seed + number)
    redeal(guess[0], guess[1], _search.holders)
    return List(guess[0])


def _charge() -> None:
    _search.done += 1
    _search.spent += work() + _A_PLAYOUT + len(GAME.initial)


def _gauge(number: int) -> None:
    saved = sample(number)
    list_offers()
    play_on(saved)
    keep_as_gauge()


def _grow() -> None:
    """Does one playout: down the trees as far as a new move, and then at random."""
    empty_arena()
    climb_to_the_tops()
    is_sealed = GAME.is_sealed[_search.guesses[0][0][DECISION]]
    tried = descend(_search.seat, _search.actions, _search.picks, is_sealed, 0)
    is_wild = is_sealed != 0 and tried % _WILD_EVERY == 0
    action, pick, guess = trees.action, trees.pick, _search.guesses[tried % len(_search.guesses)]
    if guess[2] is not None:
        place = place_of(action, _search.actions, deep=False)
        pick = guess[2][place][place_of(pick, _search.picks[place], deep=False)]
    # The n-th try of each first move meets the same cards and luck, so that few tries tell them apart.
    saved = sample(tried)
    if state[ACTOR] != _search.seat:
        list_offers()
    while state[ACTOR] != _search.seat:
        if not GAME.is_sealed[state[DECISION]]:
            raise Trap
        if is_wild:
            take_at_random()
        else:
            _take_from_the_tree(guess[1])
    take_named(action, pick)
    for _ in range(0 if is_wild else _DEEPEST):
        if not (state[DECISION] and tried and work() < MOST_WORK):
            break
        tried = _take_from_the_tree(guess[1])
    play_on(saved)
    set_rewards()
    back_up(_search.seat, share_of_the_win(_search.seat))


def _take_from_the_tree(pools: List) -> int:
    """Gives 0 if the move is new."""
    if GAME.has_last_resorts:
        keep_willing()
    if len(OFFERED) == 1 and len(PICKS[0]) == 1:
        take(OFFERED[0], PICKS[0][0])
        return 1
    actions = new_list(len(OFFERED))
    for choice in OFFERED:
        append(actions, choice[ACTION])
    tried = descend(state[ACTOR], actions, PICKS, GAME.is_sealed[state[DECISION]], _news(pools))
    take_named(trees.action, trees.pick)
    return tried


def _news(pools: List) -> int:
    """A digest of the redealt cards that the actor sees. Many would never be met twice, and so give 0."""
    digest, count = 0, 0
    for pool in pools:
        for group in pool:
            for card in group[0]:
                if seers(card) >> state[ACTOR] & 1:
                    digest, count = digest + mixed(zone(card) << 16 | GAME.faces[card]), count + 1
                    if count > _MOST_NEWS:
                        return 0
    return digest
