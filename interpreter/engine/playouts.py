"""Plays a sampled game on at random, and says how well that went for each seat."""

from contextlib import suppress
from math import tanh
from random import Random
from statistics import fmean

from ...dsl.base.diagnostics import RulesetError
from ..fuel import FULL_TANK
from ..layout import FUEL, SEED, SHUFFLES
from ..machine import Machine

Rewards = list[float]
"""From 0 to 1, for each seat in order."""

_STOPS, _STOPS_WITH_ESTIMATE = (200,), (4, 12, 32)
"""After how many decisions a playout is judged. Random play is noisy, so an estimate is asked early."""
_GAUGES = 4
# Work is in units of fuel. These were fitted to the times that the shipped games take.
_PER_DECISION, _PER_PLAYOUT = 1100, 12_000
_MOST_PER_PLAYOUT = 20_000_000


class Playouts:
    """For one decision. A few trial playouts gauge what counts as a big gain."""

    def __init__(self, roots: list[Machine], rng: Random) -> None:
        self._program, self._roots, self._seed = roots[0].program, roots, rng.getrandbits(48)
        layout, ruleset = self._program.layout, self._program.ruleset
        self._stops = _STOPS_WITH_ESTIMATE if ruleset.estimate else _STOPS
        self._rivals = [
            [o - 1 for o in layout.seats if layout.team_of.get(o, o) != layout.team_of.get(seat, seat)]
            for seat in layout.seats
        ]
        self.work = 0
        """Of all the playouts so far."""
        self._par = [0.0] * len(layout.seats)
        self._scale = 1.0
        self._gauge()

    def begin(self, number: int) -> Machine:
        """A copy of a sample to play on. The same number gives the same sample and the same luck."""
        root = self._roots[number % len(self._roots)]
        machine = root.clone()
        machine.state[SEED], machine.burnt = self._seed + number, _PER_PLAYOUT
        return machine

    def _gauge(self) -> None:
        margins = []
        for number in range(_GAUGES):
            machine = self.begin(number)
            with suppress(RulesetError):
                margins.append(self._play_on(machine))
            self.charge(machine)
        if margins:
            self._par = [fmean(column) for column in zip(*margins, strict=True)]
            spread = max(abs(m - par) for each in margins for m, par in zip(each, self._par, strict=True))
            self._scale = 2 * spread or 1.0

    def charge(self, machine: Machine) -> None:
        self.work += machine.burnt + _PER_DECISION * (machine.decisions - self._roots[0].decisions)

    def _play_on(self, machine: Machine) -> list[float]:
        """Gives each seat's margin, averaged over the stops."""
        state, root = machine.state, self._roots[0]
        random, shuffles, found = Random(state[SEED]).random, root.state[SHUFFLES], []
        for stop in self._stops:
            horizon = root.decisions + stop
            while machine.offers and machine.decisions < horizon and machine.burnt < _MOST_PER_PLAYOUT:
                # After a score and a new shuffle, what follows owes little to the decision in hand.
                if state[SHUFFLES] != shuffles and machine.scores != root.scores:
                    break
                machine.take(*machine.random_choice(random()))
            found.append(self._margins(machine))
        return [sum(column) / len(found) for column in zip(*found, strict=True)]

    def finish(self, machine: Machine) -> Rewards:
        """Plays on at random. Raises RulesetError if a rule fails."""
        pairs = zip(self._play_on(machine), self._par, strict=True)
        standings = [0.5 + tanh((margin - par) / self._scale) / 2 for margin, par in pairs]
        if not machine.over:
            return standings
        winners, unwon = machine.winners, 0.5 if self._rivals[0] or machine.is_drawn else 0.0
        outcomes = [float(seat in winners) if winners else unwon for seat in self._program.layout.seats]
        return [0.7 * outcome + 0.3 * standing for outcome, standing in zip(outcomes, standings, strict=True)]

    def _margins(self, machine: Machine) -> list[float]:
        """How far each seat stands above its rivals."""
        program, ruleset = self._program, self._program.ruleset
        if ruleset.estimate:
            values = []
            for seat in program.layout.seats:
                values.append(float(program.evaluate(ruleset.estimate, machine.state, seat) or 0))
                machine.burnt += FULL_TANK - machine.state[FUEL]
        else:
            values = [float(-score if ruleset.lowest_wins else score) for score in machine.scores]
        return [
            value - (sum([values[rival] for rival in rivals]) / len(rivals) if rivals else 0)
            for value, rivals in zip(values, self._rivals, strict=True)
        ]
