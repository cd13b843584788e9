"""Keeps one world in step with a seat's events, and makes samples by stirring it."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from ....dsl.base.diagnostics import RulesetError
from ....interpreter import Action, Game, Rules
from ....interpreter.layout import SEED, STACK
from ....interpreter.view.events import Shown
from .evidence import Evidence
from .fitting import Fitter
from .world import World

BASIC_WORK = 1500
"""How many decisions one fitting may try, besides a few replays of all that is in question."""
_REPLAYS = 6
_STIRS = 4


class Present(NamedTuple):
    """All that one seat knows at one moment."""

    events: Sequence[Shown]
    actor: int | None
    view: dict[str, dict[str, Any]]
    legal: Sequence[Action]


class Sampler:
    """For one seat. What it keeps between calls is a function of the events, so it only saves time."""

    def __init__(self, rules: Rules, seat: int) -> None:
        self.rules, self.seat = rules, seat
        self._start_over()

    def _start_over(self) -> None:
        self._evidence = Evidence(self.rules.loud, self.seat)
        self._world = World(self._evidence)
        self._proven_shuffles = 0
        self._failures = self._resting = 0
        self._last: tuple[int, World | None, int] | None = None

    def sample(self, present: Present, rng: Random) -> tuple[Game | None, int]:
        """A game that fits, or None if none was found; and the work that this sample alone took."""
        self._catch_up(present.events)
        anchor, spent = self._anchor(present)
        if anchor is None:
            return None, spent
        spent = 0
        # Each stirs less than the one before. With no stirring at all, the anchor is known to fit.
        for stirs, redraw in ((_STIRS, True), (1, False), (0, False)):
            world = anchor.copy()
            self._stir(world, rng, stirs, redraw)
            fitted, work = self._fit(world, rng, True, (present.actor,))
            spent += work + stirs * len(world.unknown()) // 4
            if fitted and (game := self._game(fitted, present, rng)):
                return game, spent
        return None, spent

    def _catch_up(self, events: Sequence[Shown]) -> None:
        known = self._evidence.events
        if list(events[: len(known)]) != known:
            self._start_over()
        evidence = self._evidence
        for time in range(len(evidence.events), len(events)):
            evidence.add(events[time])
            if time in evidence.moves:
                self._keep_up(Random(time))

    def _keep_up(self, rng: Random) -> None:
        """Follows the events as far as the decision that has just been taken."""
        if self._resting:
            self._resting -= 1
            return
        world = self._fit(self._world.copy(), rng, False, None)[0]
        if world is None:
            # Later events may clear it up, but trying at every decision would cost too much.
            self._failures += 1
            self._resting = 2**self._failures - 2
            return
        self._failures = 0
        shuffles = self._evidence.shuffles
        if len(shuffles) > self._proven_shuffles:
            self._proven_shuffles = len(shuffles)
            # A past that no unknown card reaches back to is proven once, and never replayed again.
            if all(world.trails[card][-1][0] >= shuffles[-1] for card in world.unknown()):
                world = self._fit(world.copy(), rng, True, None)[0] or world
        self._world = world

    def _anchor(self, present: Present) -> tuple[World | None, int]:
        """A proven world for all the events."""
        time = len(present.events)
        if self._last is None or self._last[0] != time:
            rng, ending = Random(time), (present.actor,)
            world, work = self._fit(self._world.copy(), rng, False, ending)
            if world:
                world, work = self._fit(world, rng, True, ending)
            self._last = time, world, work
        return self._last[1:]

    def _fit(
        self, world: World, rng: Random, prove: bool, ending: tuple[int | None] | None
    ) -> tuple[World | None, int]:
        since = min(
            world.time,
            world.time if world.doubt is None else world.doubt,
            *(world.trails[card][-1][0] for card in world.unknown()),
        )
        in_question = sum(time >= since for time in self._evidence.moves)
        allowed = BASIC_WORK + _REPLAYS * in_question
        fitter = Fitter(world, rng, allowed, ending)
        return fitter.world if fitter.fit(prove) else None, allowed - fitter.work

    def _stir(self, world: World, rng: Random, stirs: int, redraw: bool) -> None:
        machine, unknown = world.machine, world.unknown()
        # The replay will be done anew, so patching it would be wasted.
        world.machine = None
        for _ in range(stirs):
            for card in unknown:
                other = rng.choice(unknown)
                if world.may_replace(card, other) and world.may_replace(other, card):
                    world.swap(card, other)
        turnable = {self._evidence.shuffles[number] for number in world.reversing}
        for card in world.unknown() if stirs else ():
            if any(time in turnable for time, _ in world.trails[card]) and rng.random() < 0.5:
                world.turn(card)
        for time in world.secrets() if redraw else ():
            del world.picks[time]
            world.cast_doubt(time)
        world.machine = machine
        world.rewind()

    def _game(self, world: World, present: Present, rng: Random) -> Game | None:
        assert world.machine
        try:
            game = Game(self.rules, world.machine.finished())
        except RulesetError:
            return None
        game.machine.state[SEED], game.machine.state[STACK] = rng.getrandbits(53), ()
        if game.view(self.seat) != present.view:
            return None
        return game if present.actor != self.seat or set(game.moves()) == set(present.legal) else None
