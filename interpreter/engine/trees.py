"""Information-set Monte Carlo tree search, with a tree for each seat.

After Cowling, Powley and Whitehouse, "Information Set Monte Carlo Tree Search" (2012).
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from math import log, sqrt
from random import Random
from typing import Any, TypeVar

from ...dsl.base.diagnostics import RulesetError
from ..actions import Action
from ..game import Game
from ..layout import ACTOR, DECISION
from ..machine import Machine, Offers
from ..program import Choice
from .playouts import Playouts

_USUAL_WORK = 120_000_000
"""In units of fuel: what the playouts of one decision may burn, unless their number is given."""
_PER_NODE, _PER_PICK = 2500, 60
_MOST_PLAYOUTS = 5000
_EXPLORATION = 0.4
_WIDE = 16
"""With more picks than this, a node takes them up gradually."""
_DRAFTED = 12
_DEEPEST = 24

Option = TypeVar("Option")


def search(samples: Sequence[Game], most_playouts: int | None, rng: Random) -> Action:
    """The best move in games that look alike to their actor. With no `most_playouts`, the work is fixed."""
    rules = samples[0].rules
    pool = [game.machine.clone(rules.quiet) for game in samples]
    offers = pool[0].bot_offers()
    choice, pick = offers[0][0], offers[0][1][0]
    if len(offers) > 1 or len(offers[0][1]) > 1:
        playouts = Playouts(pool, rng)
        trees = _Trees(pool[0], playouts, rng)
        for number in range(most_playouts or _MOST_PLAYOUTS):
            if not most_playouts and playouts.work > _USUAL_WORK and number:
                break
            trees.grow()
        choice, pick = trees.best()
    return rules.action(choice.action, pick)


class _Node:
    """A seat's record of one way that play can go. Below an action's name come its picks."""

    __slots__ = ("below", "chances", "parts", "reward", "visits")

    def __init__(self) -> None:
        self.below: dict[Hashable, _Node] = {}
        self.visits, self.chances, self.reward = 0, 0, 0.0
        self.parts: dict[Hashable, _Node] = {}
        """Among very many picks, how those fared that share a part, such as one card."""

    def at(self, key: Hashable) -> "_Node":
        return self.below.get(key) or self.below.setdefault(key, _Node())

    def merit(self) -> tuple[int, float]:
        return self.visits, self.reward


def _parts(pick: Any) -> Iterator[Hashable]:
    if isinstance(pick, tuple):
        for part in pick:
            yield from _parts(part)
    else:
        yield pick


class _Trees:
    def __init__(self, root: Machine, playouts: Playouts, rng: Random) -> None:
        self._root, self._playouts, self._rng = root, playouts, rng
        self._tops = [_Node() for _ in root.program.layout.seats]

    def grow(self) -> None:
        """Does one playout: down the trees as far as a new move, and then at random."""
        credited: list[tuple[int, _Node]] = []
        choice, pick, places = self._descend(self._root, self._root.bot_offers(), self._tops, credited)
        reached = credited[1][1]
        # The n-th try of each first move meets the same cards and luck, so that few tries tell them apart.
        machine = self._playouts.begin(reached.visits)
        try:
            # Samples allow the same actions, but a secret may have led them to ask in different steps.
            machine.take(next(own for own, _ in machine.offers if own.action is choice.action), pick)
            for _ in range(_DEEPEST):
                if machine.over or not reached.visits:
                    break
                offers = machine.bot_offers()
                choice, pick = offers[0][0], offers[0][1][0]
                if len(offers) > 1 or len(offers[0][1]) > 1:
                    seat = machine.state[ACTOR] - 1
                    choice, pick, places = self._descend(machine, offers, places, credited)
                    reached = places[seat]
                machine.take(choice, pick)
            rewards = self._playouts.finish(machine)
        except RulesetError:
            # The real game would stop there too, so nobody gains by it.
            rewards = [0.0] * len(places)
        self._playouts.charge(machine)
        for seat, node in credited:
            node.visits += 1
            node.reward += rewards[seat]

    def _descend(
        self, machine: Machine, offers: Offers, places: list[_Node], credited: list[tuple[int, _Node]]
    ) -> tuple[Choice, Any, list[_Node]]:
        """Chooses the actor's move, and gives the place in each seat's tree that it leads to."""
        seat = machine.state[ACTOR] - 1
        choice, picks = self._select(places[seat], offers, lambda offer: offer[0].action.name)
        named = places[seat].at(choice.action.name)
        pick = self._select(named, self._shortlist(named, picks), lambda pick: pick)
        reached = named.at(pick)
        self._playouts.work += _PER_NODE + _PER_PICK * len(picks)
        credited += (seat, named), (seat, reached)
        if len(picks) > _WIDE:
            credited += [(seat, named.parts.setdefault(part, _Node())) for part in _parts(pick)]
        # Others must not answer a move that they cannot see.
        is_sealed = machine.program.decisions[machine.state[DECISION]].sealed
        told = None if is_sealed else (choice.action.name, choice.action.seen_by == "owner" or pick)
        return (
            choice,
            pick,
            [reached if other == seat else node.at(told) for other, node in enumerate(places)],
        )

    def _select(self, node: _Node, options: Sequence[Option], key: Callable[[Option], Hashable]) -> Option:
        """One that is untried, or else the one with the highest upper confidence bound."""
        if len(options) == 1:
            return options[0]
        best, highest, untried = options[0], -1.0, []
        for option in options:
            child = node.below.get(key(option))
            if child is None or not child.visits:
                untried.append(option)
                continue
            child.chances += 1
            bound = child.reward / child.visits + _EXPLORATION * sqrt(log(child.chances) / child.visits)
            if bound > highest:
                best, highest = option, bound
        return self._rng.choice(untried) if untried else best

    def _shortlist(self, node: _Node, picks: Sequence[Any]) -> Sequence[Any]:
        """Of very many picks: those tried so far, or a new one whose parts have done well."""
        if len(picks) <= _WIDE:
            return picks
        tried = list(filter(node.below.__contains__, picks))
        if len(tried) > 2 * sqrt(node.visits):
            return tried

        def promise(pick: Any) -> float:
            parts = [node.parts.get(part) or _Node() for part in _parts(pick)]
            return sum((part.reward + 1) / (part.visits + 1) for part in parts) / (len(parts) or 1)

        drafted = self._rng.choices(picks, k=_DRAFTED)
        return [max([pick for pick in drafted if pick not in node.below] or drafted, key=promise)]

    def best(self) -> tuple[Choice, Any]:
        top = self._tops[self._root.state[ACTOR] - 1]
        choice, picks = max(self._root.bot_offers(), key=lambda offer: top.at(offer[0].action.name).merit())
        tried = top.at(choice.action.name).below
        return choice, max(picks, key=lambda pick: tried[pick].merit() if pick in tried else (0, 0.0))
