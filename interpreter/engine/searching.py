"""The bot that looks ahead: it follows a game from one seat, and searches in its guesses."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from ...dsl.base.limits import MAX_NUMBER
from ...dsl.model import ruleset as model
from ..actions import Action
from ..chance import derive
from ..errors import Unsuited
from ..follower.following import Follower
from ..follower.glances import glance
from ..follower.moves import own_picks
from ..follower.problems import Findings, Problem, Tried
from ..follower.record import Record, Viewpoint, take_events
from ..game import Game
from ..layout import DECISION, FIXED_ROLLS, SEED, STACK
from ..machine import Machine
from ..program import Choice
from ..rules import Rules
from .autoplay import Autoplay, Outcome, Watch, outcome
from .direction import estimate_misleads
from .doubts import Doubts
from .effort import Effort

_USUAL_WORK = 150_000_000
"""In ticks: what the playouts of one decision may burn, unless their number is given."""
_MOST_USUAL_PLAYOUTS = 10_000
_STATES_OF_A_NOTE, _STATES_OF_A_SEARCH = 0.3, 2
"""The effort of recording a step, and of handing one guess to a search."""


class Advice(NamedTuple):
    """A move, the share of the win that it is thought to bring, and in how many playouts it was tried."""

    action: Action
    share: float
    visits: int


class Budget(NamedTuple):
    """A seat that searches. With no number, it does the playouts that fit into a fixed amount of work."""

    playouts: int | None = None


class _Mind:
    """All that one seat's search has. Only its record is ever shown the real game."""

    def __init__(self, rules: Rules, seat: int, seed: int, doubts: Doubts, effort: Effort) -> None:
        self._rules, self._seat, self._seed, self._doubts, self._effort = rules, seat, seed, doubts, effort
        self.record = Record(Viewpoint(rules.lowered.layout, seat))
        self._follower = Follower(
            rules.watched, rules.quiet, self.record.viewpoint, derive(seed, f"follower/{seat}")
        )

    def problem(self, decisions: int) -> Problem:
        follower, doubts = self._follower, self._doubts
        followed, loose = follower.followed, follower.loose
        guesses = follower.catch_up(self.record)
        doubts.followed += follower.followed - followed
        doubts.loose += follower.loose - loose
        states = follower.attempts + _STATES_OF_A_NOTE * (follower.followed - followed)
        self._effort.count_states(self._rules.lowered.layout.initial, states)
        self._effort.count_fuel(follower.burnt)
        moves, viewpoint = self.record.considered, self.record.viewpoint
        own = [own_picks(self._rules.quiet, viewpoint, guess.state, moves) for guess in guesses]
        seed = derive(self._seed, f"search/{decisions}") >> 5
        return Problem(guesses, self._seat, moves, own, seed, estimate_misleads(self._rules))

    def rank(self, decisions: int, budget: Budget) -> list[Tried]:
        """Best first, by their places among a machine's `bot_offers`."""
        problem, doubts = self.problem(decisions), self._doubts
        doubts.decisions += 1
        if not problem.guesses:
            doubts.blind += 1
            offer, rest = divmod(Random(problem.seed).random() * len(problem.moves), 1)
            return [Tried(int(offer), int(rest * len(problem.moves[int(offer)][1])), 0, 0.0, 0.0)]
        tried, failed, _ = self._search(problem, budget)
        doubts.playouts += sum(each.visits for each in tried)
        doubts.failed += failed
        return tried

    def _search(self, problem: Problem, budget: Budget) -> Findings:
        from ..native.image import Unrepresentable  # the first prompt does not wait for these
        from ..native.search import search

        native, playouts = self._rules.native, budget.playouts or _MOST_USUAL_PLAYOUTS
        self._effort.count_states(problem.guesses[0].state, _STATES_OF_A_SEARCH * len(problem.guesses))
        self._effort.count_moves(sum(len(picks) for _, picks in problem.moves) * len(problem.guesses))
        if not isinstance(native, Unsuited):
            with suppress(Unrepresentable):
                found = search(native, problem, playouts, MAX_NUMBER if budget.playouts else _USUAL_WORK)
                self._effort.work += found.work
                return found
        self._doubts.hasty += 1
        found = glance(self._rules.quiet, problem, playouts)
        self._effort.count_fuel(found.work)
        return found


class Searcher:
    """For one seat. It catches up with any game that it is shown, and keeping it only saves time."""

    def __init__(self, rules: Rules, seat: int, seed: int) -> None:
        self._rules, self._seat, self._seed = rules, seat, seed
        self.doubts = Doubts()
        self._opening: object = None
        self._taken: list[tuple[Choice, Any]] = []

    def advice(self, game: Game, budget: Budget) -> list[Advice]:
        """The moves that were tried, best first. It must be the seat's turn."""
        try:
            ranked = self.mind(game).rank(len(game.taken), budget)
        except BaseException:
            self._opening = None  # Ctrl-C may have come in the middle of a step, so it starts again
            raise
        advice, offers = [], game.machine.bot_offers()
        for offer, pick, visits, _, share in ranked:
            choice, picks = offers[offer]
            advice.append(
                Advice(self._rules.action(choice.action, picks[pick]), share / (visits or 1), visits)
            )
        return advice

    def mind(self, game: Game) -> _Mind:
        """Plays the game again as far as it has come, since the seat needs what it saw at each decision."""
        state = game.machine.state
        opening = state[SEED], state[STACK], game.machine.prepare, state[FIXED_ROLLS]
        is_further = opening == self._opening and game.taken[: len(self._taken)] == self._taken
        if not is_further:
            self._mind, self._taken = _Mind(self._rules, self._seat, self._seed, self.doubts, Effort()), []
            self._replay = Machine.start(self._rules.watched, *opening)
            self._mind.record.note(self._replay, take_events(self._replay.state))
        for choice, pick in game.taken[len(self._taken) :]:
            self._replay.take(_choice_of(self._replay, choice.action), pick)
            self._mind.record.note(self._replay, take_events(self._replay.state))
        self._opening, self._taken = opening, game.taken[:]
        return self._mind


def _choice_of(machine: Machine, action: model.Action) -> Choice:
    return next(c for c in machine.program.decisions[machine.state[DECISION]].choices if c.action is action)


def play_searching(
    rules: Rules,
    bots: Sequence[Budget | str],
    seed: int,
    limit: int,
    doubts: Doubts,
    watch: Watch | None,
    effort: Effort,
) -> Outcome:
    """The game that a `Searcher` for each budget, and `Autoplay` for each other kind, would play.

    The effort is that of the searchers alone.
    """
    machine, simple = Machine.start(rules.watched, seed), Autoplay(seed)
    minds = {
        seat: _Mind(rules, seat, seed, doubts, effort)
        for seat, bot in enumerate(bots, 1)
        if isinstance(bot, Budget)
    }
    while (actor := machine.actor) and machine.decisions < limit:
        events, bot, offers = take_events(machine.state), bots[actor - 1], machine.bot_offers()
        for mind in minds.values():
            mind.record.note(machine, events)
        if isinstance(bot, str):
            move = simple.pick(machine, bot)
        elif len(offers) == len(offers[0][1]) == 1:
            move = offers[0][0], offers[0][1][0]
        else:
            best = minds[actor].rank(machine.decisions, bot)[0]
            move = offers[best.offer][0], offers[best.offer][1][best.pick]
        if watch:
            watch(machine, *move)
        machine.take(*move)
    return outcome(machine)
