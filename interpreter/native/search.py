"""Hands a seat's guesses to the native search, and reads what it found."""

from collections import defaultdict
from typing import Any

from ..follower.guess import Guess
from ..follower.problems import Findings, Problem, Tried
from ..layout import State
from .games import NativeGames
from .host import Trapped
from .positions import portable
from .runtime.search import PARTS_OF_ONE

Group = tuple[list[int], list[int], bytes]


def search(native: NativeGames, problem: Problem, playouts: int, most_work: int) -> Findings:
    """The best move is the pick that was tried most, of the action that was. Raises Unrepresentable."""
    failed, call = 0, native.instance.call
    with native.lock:
        _begin(native, problem)
        going_on: tuple[Any, ...] = ("grow_trees", playouts, most_work)
        while going_on:
            try:
                going_on = ("resume_search",) * call(*going_on)
            except Trapped:
                failed, going_on = failed + call("give_up_playout"), ("resume_search",)
        ((work, *words),) = native.decode([call("search_results")])
    tried = [
        Tried(offer, pick, visits, reward / PARTS_OF_ONE, share / PARTS_OF_ONE)
        for offer, pick, visits, reward, share in zip(*[iter(words)] * 5, strict=True)
    ]
    of_offers = [
        sum(each.visits for each in tried if each.offer == offer) for offer in range(len(problem.moves))
    ]
    tried.sort(key=lambda each: (of_offers[each.offer], each.visits, each.reward), reverse=True)
    return Findings(tried, failed, work)


def samples(native: NativeGames, problem: Problem, count: int) -> list[State]:
    """The games that the first so many tries of a move are played in."""
    found, zones = [], problem.guesses[0].layout.zone_slots
    with native.lock:
        _begin(native, problem)
        for number in range(count):
            native.instance.call("sample", number)
            found.append(state := native.state())
            state[zones] = map(list, state[zones])
    return found


def _begin(native: NativeGames, problem: Problem) -> None:
    guesses, seat, moves, own_picks, seed, is_less_better = problem
    names = list(guesses[0].layout.ruleset.actions)
    given = native.encode(
        [(portable(guess.state), _pools(guess), own) for guess, own in zip(guesses, own_picks, strict=True)],
        guesses[0].holders,
        seat,
        [names.index(action.name) for action, _ in moves],
        [picks for _, picks in moves],
    )
    native.instance.call("begin_search", *given, seed, int(is_less_better))


def _pools(guess: Guess) -> list[list[Group]]:
    """As `runtime/redeals.py` has them."""
    alike: dict[int, list[int]] = defaultdict(list)
    unknown = guess.unknown()
    movable = sum(1 << card for card in unknown)
    for place in unknown:
        alike[guess.could[place] & movable].append(place)
    pools: dict[int, list[int]] = {}
    for bits in alike:
        touching = [cards for cards in pools if cards & bits]
        joined = [each for cards in touching for each in pools.pop(cards)]
        pools[bits | sum(touching)] = [*joined, bits]

    def group(bits: int) -> Group:
        fits = bytes(bits >> card & 1 for card in range(len(guess.could)))
        return alike[bits], [card for card, does in enumerate(fits) if does], fits

    return [
        [(alike[pool[0]], [], b"")] if len(pool) == 1 else list(map(group, pool)) for pool in pools.values()
    ]
