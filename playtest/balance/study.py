"""The job of `balance`. Each of its games brings a round of work, so that any first part of it is whole."""

from collections import Counter
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from ...dsl.base.limits import MAX_BOT_DECISIONS
from ...interpreter import RulesetError
from ...interpreter.engine import (
    RANDOM,
    REFERENCE_TICK,
    Doubts,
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
from .shares import shares, sides_of

USUAL_SEATS = f"{SEARCH}:20"
THINKERS = tuple(f"{SEARCH}:{playouts}" for playouts in (8, 40, 200))
QUICK_GAMES = 50
"""Of one round."""
_MOST_USUAL_GAMES = 3000
_SKILL_EVERY, _EARLY_GAMES, _LATER_SKILL_EVERY = 4, 400, 68
"""68 is 4 times a prime above any number of sides, so that they still take turns."""
_FEWEST_PLAYOUTS = 2

# Work is counted in native ticks. What Python does is counted as the ticks that would take as long.
USUAL_WORK = 125 * 10**9
_FOR_PLAYOUTS = 400 * 10**6
"""What one game's positions may take."""
_A_DECISION, _A_PLAYOUT, _FOLLOWING_A_MOVE = 300, 20_000, 1_200_000
_DECISIONS_OF_A_SEARCH_PLAYOUT = 40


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
    skill: dict[str, float] = field(default_factory=dict)
    """One side's share of the win against `random`, as `random` and as each thinker."""
    duel: float | None = None
    """Its share as the best thinker against the least, if anyone won."""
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
        self._reference_decisions = self._native_decisions = 0

    def round(self) -> Round:
        study, chronicle = self._study, Chronicle(self._sides, derive(self._seed, "positions"))
        seats = study.setup.seats
        game = self._play(seats, in_words(seats), showing_forks(self._rules, chronicle.see))
        found = Round(game, chronicle.forced, chronicle.races(), chronicle.moves)
        a_decision = _A_DECISION + chronicle.burnt // max(game.decisions - 1, 1)

        quick = self._play_quickly(study.playout_seats)
        found.quick_winners.update(
            w for w, end in zip(quick.winners, quick.endings, strict=True) if end is not None
        )
        self._try_moves(chronicle, found, _A_PLAYOUT + sum(quick.decisions) * a_decision // QUICK_GAMES // 2)
        # Thinking is dear, and once there are a hundred of its games, more tell little.
        every = _SKILL_EVERY if self._number <= _EARLY_GAMES else _LATER_SKILL_EVERY
        if study.tests_skill and self._number % every == 1:
            self._test_skill(quick, found)

        found.doubts, found.played, found.stalled = self._doubts, self._played, self._stalled
        searched = self._doubts.playouts * min(_DECISIONS_OF_A_SEARCH_PLAYOUT, game.decisions)
        found.work += a_decision * (
            self._native_decisions + searched + self._reference_decisions * REFERENCE_TICK
        )
        found.work += self._doubts.followed * _FOLLOWING_A_MOVE
        return found

    def _try_moves(self, chronicle: Chronicle, found: Round, a_playout: int) -> None:
        study = self._study
        experiment = Experiment(
            self._sides, study.playout_seats, study.max_decisions, derive(self._seed, "luck")
        )
        samples = [(fork, experiment.sample(fork)) for fork in chronicle.positions]
        fitting = _FOR_PLAYOUTS // max(a_playout * sum(len(moves) for _, moves in samples), 1)
        for fork, moves in samples:
            playouts = min(max(fitting, _FEWEST_PLAYOUTS), study.most_playouts)
            for kind, advantage in experiment.advantages(fork, moves, playouts).items():
                found.moves[kind].tried += 1
                found.moves[kind].advantage += advantage
        found.playouts = experiment.playouts
        found.work += experiment.work + experiment.playouts["played"] * _A_PLAYOUT

    def _test_skill(self, quick: Outcomes, found: Round) -> None:
        """The sides take turns to think. All the thinkers meet the same deal."""
        side, everyone = self._number // _SKILL_EVERY % len(self._sides), (RANDOM,) * self._rules.players
        at_random = quick if self._study.playout_seats == everyone else self._play_quickly(everyone)
        found.skill[RANDOM] = fmean(shares(self._sides, winners)[side] for winners in at_random.winners)
        for thinker in THINKERS:
            found.skill[thinker] = self._match(side, thinker, RANDOM)[side]
        if self._sides[1:] and any(won := self._match(side, THINKERS[-1], THINKERS[0])):
            found.duel = won[side]

    def _match(self, side: int, bot: str, rival: str) -> list[float]:
        seats = tuple(
            bot if seat in self._sides[side] else rival for seat in range(1, self._rules.players + 1)
        )
        label = f"{bot} against {rival}" if self._sides[1:] else bot
        return shares(self._sides, self._play(seats, label).winners)

    def _play(self, seats: tuple[str, ...], label: str, watch: Watch | None = None) -> Outcome:
        try:
            game = play_out(self._rules, seats, self._seed, self._study.max_decisions, self._doubts, watch)
        except RulesetError:
            raise _RuleFailed(Sitting(seats, self._seed)) from None
        self._reference_decisions += game.decisions
        self._played[label] += 1
        if game.ending is None:
            self._stalled.setdefault(label, []).append(Sitting(seats, self._seed))
        return game

    def _play_quickly(self, seats: tuple[str, ...]) -> Outcomes:
        seed, games, label = derive(self._seed, "quick"), range(QUICK_GAMES), in_words(seats)
        run = play_run(self._rules, seats, seed, games, self._study.max_decisions)
        endings, decisions = run.outcomes.endings, sum(run.outcomes.decisions)
        if len(endings) < len(games):
            raise _RuleFailed(Sitting(seats, game_seed(seed, len(endings))))
        self._native_decisions += decisions
        self._reference_decisions += decisions if run.slow_because else decisions * run.replayed // len(games)
        self._played[label] += len(games)
        for game in (game for game in games if endings[game] is None):
            self._stalled.setdefault(label, []).append(Sitting(seats, game_seed(seed, game)))
        return run.outcomes
