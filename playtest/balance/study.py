"""The job of `balance`. Each of its games brings a round of work, so that any first part of it is whole."""

from collections import Counter
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from ...dsl.base.limits import MAX_BOT_DECISIONS
from ...interpreter import RulesetError
from ...interpreter.engine import (
    RANDOM,
    Doubts,
    Effort,
    Outcome,
    Outcomes,
    Watch,
    derive,
    game_seed,
    play_run,
    prepare,
    showing_forks,
)
from ..bots.seats import SEARCH, play_out
from ..simulation.jobs import replayed_failure
from ..simulation.outcomes import Setup
from .chronicle import Chronicle, MoveKind, Race, Sums
from .experiment import Experiment
from .ladder import Costs, Match, Played, matches
from .shares import shares, sides_of

USUAL_SEATS = f"{SEARCH}:20"
USUAL_WORK = 220 * 10**9
"""As an `Effort` counts it."""
QUICK_GAMES = 50
"""Of one round."""
_MOST_USUAL_GAMES = 3000
_LEAST_FOR_PLAYOUTS = 400 * 10**6
"""Of one round."""
_A_DECISION = 300
"""In ticks, beyond the fuel of the rules."""


class Sitting(NamedTuple):
    """One game, by what it takes to play it again."""

    seats: tuple[str, ...]
    seed: int


@dataclass
class Round:
    """One game of the study's seats, and all that was played along with it."""

    game: Outcome
    forced: int
    races: dict[str, Race]
    moves: dict[MoveKind, Sums]
    playouts: Counter[str] = field(default_factory=Counter)
    quick_winners: Counter[tuple[int, ...]] = field(default_factory=Counter)
    """Of the quick games that ended."""
    skill: dict[Match, Played] = field(default_factory=dict)
    played: Counter[str] = field(default_factory=Counter)
    stalled: dict[str, list[Sitting]] = field(default_factory=dict)
    """Both are by the bots, in words."""
    doubts: Doubts = field(default_factory=Doubts)
    work: int = 0


class Rounds(NamedTuple):
    """A batch. It stops short of a round in which a game failed."""

    rounds: list[Round]
    failed: tuple[int, Sitting] | None


class _RuleFailed(Exception):
    """Its argument is the sitting."""


@dataclass(frozen=True)
class Study:
    """With no number of games asked for, its reader stops once `USUAL_WORK` is done."""

    setup: Setup
    playout_seats: tuple[str, ...]
    seed: int
    asked: int | None = None
    max_decisions: int = MAX_BOT_DECISIONS
    most_playouts: int = 64
    """Of one move at one decision."""
    tests_skill: bool = True

    def __post_init__(self) -> None:
        prepare(self.setup.rules)  # so a mistake shows here, and forked workers inherit the code

    @property
    def games(self) -> int:
        return self.asked or _MOST_USUAL_GAMES

    def play(self, games: range) -> Rounds:
        rounds = []
        for game in games:
            try:
                rounds.append(_Player(self, game).round())
            except _RuleFailed as failure:
                return Rounds(rounds, (game, failure.args[0]))
        return Rounds(rounds, None)

    def failure(self, batch: Rounds) -> Exception | None:
        if batch.failed is None:
            return None
        game, (seats, seed) = batch.failed
        return replayed_failure(self.setup._replace(seats=seats), game, seed, self.max_decisions)


def in_words(seats: tuple[str, ...]) -> str:
    return seats[0] if len(set(seats)) == 1 else ",".join(seats)


class _Player:
    """Plays one round."""

    def __init__(self, study: Study, number: int) -> None:
        self._study, self._number, self._rules = study, number, study.setup.rules
        self._seed, self._sides = game_seed(study.seed, number), sides_of(self._rules)
        self._doubts, self._played = Doubts(), Counter[str]()
        self._stalled: dict[str, list[Sitting]] = {}
        self._effort, self._a_decision = Effort(), _A_DECISION

    def round(self) -> Round:
        study, chronicle = self._study, Chronicle(self._sides, derive(self._seed, "positions"))
        seats, effort = study.setup.seats, self._effort
        watch = showing_forks(self._rules, effort, chronicle.see)
        game = self._play(Sitting(seats, self._seed), in_words(seats), watch)
        found = Round(game, chronicle.forced, chronicle.races(game.winners), chronicle.moves)
        self._a_decision += chronicle.burnt // max(game.decisions - 1, 1)
        effort.count_fuel(chronicle.burnt)

        self._try_moves(chronicle, found)
        quick = self._play_quickly(study.playout_seats)
        found.quick_winners.update(
            w for w, end in zip(quick.winners, quick.endings, strict=True) if end is not None
        )
        if study.tests_skill:
            self._test_skill(quick, found)
        found.doubts, found.played, found.stalled = self._doubts, self._played, self._stalled
        found.work = effort.work
        return found

    def _try_moves(self, chronicle: Chronicle, found: Round) -> None:
        """The intervals narrow soonest if the playouts take about as long as the game that gave them did."""
        study, work = self._study, max(self._effort.work, _LEAST_FOR_PLAYOUTS)
        experiment = Experiment(
            self._sides, study.playout_seats, study.max_decisions, derive(self._seed, "luck")
        )
        for trial in experiment.plan(chronicle.positions, self._effort, work, study.most_playouts):
            for kind, advantage in experiment.advantages(*trial).items():
                found.moves[kind].tried += 1
                found.moves[kind].advantage += advantage
        found.playouts = experiment.playouts

    def _test_skill(self, quick: Outcomes, found: Round) -> None:
        """The sides take turns to think. The deal is a new one, since this round's chose the matches."""
        sides, players, seed = self._sides, self._rules.players, derive(self._seed, "skill")
        decisions = found.game.decisions
        costs = Costs(decisions, decisions - found.forced, self._a_decision, self._effort.work)
        turns = {match: divmod(self._number - 1, match.period(sides, costs)) for match in matches(sides)}
        due = {match: turn % len(sides) for match, (turn, rest) in turns.items() if not rest}
        if due and set(self._study.playout_seats) != {RANDOM}:
            quick = self._play_quickly((RANDOM,) * players)
        for match, side in due.items():
            label = f"{match.bot} against {match.rival}" if sides[1:] else match.bot
            game = self._play(Sitting(match.seats(sides[side], players), seed), label)
            self._effort.count_fuel(game.decisions * self._a_decision)
            by_chance = fmean(shares(sides, winners)[side] for winners in quick.winners)
            won = shares(sides, game.winners)
            found.skill[match] = Played(won[side], by_chance, any(won))

    def _play(self, sitting: Sitting, label: str, watch: Watch | None = None) -> Outcome:
        limit = self._study.max_decisions
        try:
            game = play_out(self._rules, *sitting, limit, self._doubts, watch, self._effort)
        except RulesetError:
            raise _RuleFailed(sitting) from None
        self._played[label] += 1
        if game.ending is None:
            self._stalled.setdefault(label, []).append(sitting)
        return game

    def _play_quickly(self, seats: tuple[str, ...]) -> Outcomes:
        seed, games, label = derive(self._seed, "quick"), range(QUICK_GAMES), in_words(seats)
        run = play_run(self._rules, seats, seed, games, self._study.max_decisions)
        endings, decisions = run.outcomes.endings, sum(run.outcomes.decisions)
        if len(endings) < len(games):
            raise _RuleFailed(Sitting(seats, game_seed(seed, len(endings))))
        fuel = decisions * self._a_decision
        self._effort.work += fuel
        self._effort.count_fuel(fuel if run.slow_because else fuel * run.replayed // len(games))
        self._effort.count_moves(len(games))
        self._played[label] += len(games)
        for game in (game for game in games if endings[game] is None):
            self._stalled.setdefault(label, []).append(Sitting(seats, game_seed(seed, game)))
        return run.outcomes
