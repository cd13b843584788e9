"""A far simpler search, for where native code cannot run: a few random games after each move."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from random import Random
from typing import Any

from ...dsl.base.diagnostics import RulesetError
from ...dsl.model.ruleset import Action
from ..layout import ACTOR, DECISION, SEED
from ..machine import Machine
from ..program import Program
from .guess import shuffled
from .problems import Findings, Problem, Tried

_MOST_PLAYOUTS, _MOST_MOVES, _LONGEST = 200, 24, 40
_MOST_WORK = 40_000_000
"""In ticks, of all the playouts."""


def glance(program: Program, problem: Problem, playouts: int) -> Findings:
    """Each move meets the same samples and luck."""
    draw, playouts = Random(problem.seed).random, min(playouts, _MOST_PLAYOUTS)
    every = [(offer, pick) for offer, (_, picks) in enumerate(problem.moves) for pick in range(len(picks))]
    moves = shuffled(every, draw)[: min(playouts, _MOST_MOVES)]
    shares, rounds, failed, work = [Fraction(0)] * len(moves), 0, 0, 0
    while rounds < playouts // len(moves) and work < _MOST_WORK:
        guess = problem.guesses[rounds % len(problem.guesses)].copy()
        picks = problem.own_picks[rounds % len(problem.guesses)] or [list(own) for _, own in problem.moves]
        guess.redeal(draw)
        guess.state[SEED], rounds = problem.seed + rounds, rounds + 1
        for place, (offer, pick) in enumerate(moves):
            machine, share = Machine(program, program.layout.copy(guess.state)), None
            with suppress(RulesetError):
                share = _play_out(machine, problem, problem.moves[offer][0], picks[offer][pick])
            shares[place], failed, work = (
                shares[place] + (share or 0),
                failed + (share is None),
                work + machine.burnt,
            )
    tried = sorted(zip(moves, map(float, shares), strict=True), key=lambda each: -each[1])
    return Findings([Tried(*move, rounds, share, share) for move, share in tried], failed, work)


def _play_out(machine: Machine, problem: Problem, action: Action, pick: Any) -> Fraction | None:
    """The seat's share of the win, or of the lead."""
    program, state, draw = machine.program, machine.state, Random(machine.state[SEED]).random
    seat = problem.seat
    machine.stand()
    while state[ACTOR] != seat and program.decisions[state[DECISION]].sealed:
        machine.take(*machine.random_choice(draw()))
    choice = next((c for c in program.decisions[state[DECISION]].choices if c.action is action), None)
    if choice is None:
        return None
    machine.take(choice, pick)
    machine.play_randomly(draw, _LONGEST)
    winners = machine.winners if machine.over else _leaders(machine, problem.is_less_better)
    sides = [side for side in program.layout.sides if any(each in winners for each in side)]
    return Fraction(seat in winners, len(sides) or 1)


def _leaders(machine: Machine, is_less_better: bool) -> Sequence[int]:
    program, ruleset = machine.program, machine.program.ruleset
    seats, values = (
        program.layout.seats,
        [-score if ruleset.lowest_wins else score for score in machine.scores],
    )
    if ruleset.estimate:
        values = [program.evaluate(ruleset.estimate, machine.state, seat) or 0 for seat in seats]
    best = min(values) if is_less_better else max(values)
    return [seat for seat, value in zip(seats, values, strict=True) if value == best]
