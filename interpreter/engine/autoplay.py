"""Games that play themselves: at random, or by the preferences that a ruleset declares."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from ...dsl.base.diagnostics import RulesetError
from ...dsl.base.numbers import Number
from ...dsl.model import typed
from ...dsl.model.ruleset import Measure, Strategy
from ..actions import Action
from ..chance import derive
from ..game import Game
from ..layout import ACTOR, RESULT
from ..machine import RANDOM, UNIFORM, Machine, Offers
from ..probe import Probe
from ..program import Choice
from ..rules import Rules
from ..view.masks import masked
from ..view.sentences import Phrase
from ..view.values import typed_text

Watch = Callable[[Machine, Choice, Any], None]
"""Is shown each move of a game, just before it is made."""


class Outcome(NamedTuple):
    """An unfinished game has no ending, no winners and no measures."""

    ending: str | None
    winners: tuple[int, ...]
    """The seats, or `DRAWN`."""
    decisions: int
    choices: int
    scores: tuple[Number, ...]
    fired: tuple[int, ...]
    """In the order of the board's `counters`."""
    measures: tuple[tuple[Number | None, Any], ...]
    """Each with the value of its `by`."""


class Autoplay:
    """The simple bots of one game. Decision n always gets the n-th random number of the seed."""

    def __init__(self, seed: int) -> None:
        self._stream = Random(derive(seed, RANDOM))
        self._drawn: list[float] = []

    def choose(self, game: Game, kind: str) -> Action:
        """`kind` is RANDOM or UNIFORM, or names one of the ruleset's bots."""
        choice, pick = self.pick(game.machine, kind)
        return game.rules.action(choice.action, pick)

    def pick(self, machine: Machine, kind: str) -> tuple[Choice, Any]:
        while len(self._drawn) <= machine.decisions:
            self._drawn.append(self._stream.random())
        return simple_pick(machine, kind, self._drawn[machine.decisions])


def simple_pick(machine: Machine, kind: str, number: float) -> tuple[Choice, Any]:
    """`number` is from 0 up to 1."""
    bot = machine.program.ruleset.bots.get(kind)
    if kind == UNIFORM and not bot:
        return machine.uniform_choice(number)
    return machine.random_choice(number, _favourites(bot, machine) if bot else None)


def _favourites(bot: Strategy, machine: Machine) -> Offers:
    """The offers that the bot likes best, judged by what the actor sees."""
    offers, program = machine.bot_offers(), machine.program
    if len(offers) == 1 and len(offers[0][1]) == 1:
        return offers
    seen = masked(program.layout, machine.state, machine.state[ACTOR])
    rated = [Probe(program, seen).ratings(bot, choice.action, picks) for choice, picks in offers]
    best = max(map(max, rated))
    return [
        (choice, [pick for pick, rating in zip(picks, ratings, strict=True) if rating == best])
        for (choice, picks), ratings in zip(offers, rated, strict=True)
        if best in ratings
    ]


def play_simply(
    rules: Rules, kinds: Sequence[str], seed: int, limit: int, watch: Watch | None = None
) -> Outcome:
    """The game that `Autoplay` would play, to its end or to `limit` decisions."""
    machine, bots = (
        Machine.start(rules.loud if needs_events(rules, kinds) else rules.quiet, seed),
        Autoplay(seed),
    )
    while (actor := machine.actor) and machine.decisions < limit:
        move = bots.pick(machine, kinds[actor - 1])
        if watch:
            watch(machine, *move)
        machine.take(*move)
    return outcome(machine)


def needs_events(rules: Rules, kinds: Sequence[str]) -> bool:
    """Whether a bot may ask where a card was played from, which a seat knows only from events."""
    bots = rules.ruleset.bots
    return any(rules.lowered.asks_origins(bots[kind]) for kind in bots.keys() & kinds)


def outcome(machine: Machine) -> Outcome:
    """Raises RulesetError if a measure fails."""
    program, state = machine.program, machine.state
    ending, winners, measures = None, (), []
    if machine.over:
        (reason, winners), probe = state[RESULT], Probe(program, state)
        ending = ending_of(reason.sentence if isinstance(reason, Phrase) else reason)
        measures = [measured(probe, measure) for measure in program.ruleset.measures.values()]
    fired = tuple([state[slot] for slot in program.layout.counters.values()])
    return Outcome(
        ending, winners, machine.decisions, machine.choices, machine.scores, fired, tuple(measures)
    )


def measured(probe: Probe, measure: Measure) -> tuple[Number | None, Any]:
    by = measure.by
    try:
        return probe.value(measure.value), by and probe.program.values.public(probe.value(by), by.type)
    except RulesetError as error:
        note = f'the game itself ends well; this is in the measure "{measure.name}"'
        raise RulesetError(each.with_note(note) for each in error.diagnostics) from None


@lru_cache(maxsize=256)
def ending_of(reason: typed.Sentence | str | None) -> str:
    """A sentence with its placeholders left in, so that there are only as many endings as were written."""
    if not isinstance(reason, typed.Sentence):
        return typed_text(reason)
    return "".join(
        part if isinstance(part, str) else f"{{{part.value.span.written}}}" for part in reason.parts
    )
