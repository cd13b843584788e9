"""Games that play themselves: at random, or by the preferences that a ruleset declares."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from ...dsl.base.diagnostics import RulesetError
from ...dsl.base.numbers import Number
from ...dsl.model import typed
from ...dsl.model.ruleset import Measure, Strategy
from ..actions import Action
from ..chance import derive
from ..explain.switches import nodes
from ..game import Game
from ..hurry import play_at_random
from ..layout import ACTOR, RESULT
from ..machine import Machine, Offers
from ..probe import Probe
from ..program import Choice
from ..rules import Rules
from ..view.masks import masked
from ..view.sentences import Phrase
from ..view.values import typed_text

RANDOM = "random"


class Outcome(NamedTuple):
    """An unfinished game has no ending, no winners and no measures."""

    ending: str | None
    winners: tuple[int, ...]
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
        """`kind` is RANDOM, or names one of the ruleset's bots."""
        choice, pick = self.pick(game.machine, kind)
        return game.rules.action(choice.action, pick)

    def pick(self, machine: Machine, kind: str) -> tuple[Choice, Any]:
        while len(self._drawn) <= machine.decisions:
            self._drawn.append(self._stream.random())
        bot = machine.program.ruleset.bots.get(kind)
        offers = _favourites(bot, machine) if bot else None
        return machine.random_choice(lambda: self._drawn[machine.decisions], offers)


def _favourites(bot: Strategy, machine: Machine) -> Offers:
    """The offers that the bot likes best, judged by what the actor sees."""
    offers, program = machine.bot_offers(), machine.program
    if len(offers) == 1 and len(offers[0][1]) == 1:
        return offers
    seen = masked(program.layout, machine.state, machine.state[ACTOR])
    rated = []
    for (action, _, _), picks in offers:
        term, probe = bot.prefer.get(action.name), Probe(program, seen)
        rated.append(probe.ratings(term, action, picks) if term else [0] * len(picks))
    best = max(map(max, rated))
    return [
        (choice, [pick for pick, rating in zip(picks, ratings, strict=True) if rating == best])
        for (choice, picks), ratings in zip(offers, rated, strict=True)
        if best in ratings
    ]


def play_simply(rules: Rules, kinds: Sequence[str], seed: int, limit: int) -> Outcome:
    """The game that `Autoplay` would play, to its end or to `limit` decisions, but faster."""
    if set(kinds) == {RANDOM}:
        return outcome(play_at_random(rules, seed, lambda: Random(derive(seed, RANDOM)).random, limit))
    terms = [t for kind in set(kinds) - {RANDOM} for t in rules.ruleset.bots[kind].prefer.values()]
    needs_events = "played_from" in rules.ruleset.operations and _ask_origins(terms)
    machine, bots = Machine.start(rules.traced if needs_events else rules.fast, seed), Autoplay(seed)
    while (actor := machine.actor) and machine.decisions < limit:
        machine.take(*bots.pick(machine, kinds[actor - 1]))
    return outcome(machine)


def _ask_origins(terms: list[typed.Term]) -> bool:
    """Whether these may ask where a card was played from, which a seat knows only from events."""
    for term in terms:
        for node in nodes(term.body):
            if isinstance(node, typed.TermCall) and node.term not in terms:
                terms.append(node.term)
            is_asking = isinstance(node, typed.Operation) and node.name == "played_from"
            if is_asking or isinstance(node, typed.Can | typed.RuleField | typed.MatchingRule):
                return True
    return False


def outcome(machine: Machine) -> Outcome:
    """Raises RulesetError if a measure fails."""
    program, state = machine.program, machine.state
    ending, winners, measures = None, (), []
    if machine.over:
        (reason, winners), probe = state[RESULT], Probe(program, state)
        ending = _template(reason.sentence if isinstance(reason, Phrase) else reason)
        measures = [_measured(probe, measure) for measure in program.ruleset.measures.values()]
    fired = tuple([state[slot] for slot in program.layout.counters.values()])
    return Outcome(
        ending, winners, machine.decisions, machine.choices, machine.scores, fired, tuple(measures)
    )


def _measured(probe: Probe, measure: Measure) -> tuple[Number | None, Any]:
    by = measure.by
    try:
        return probe.value(measure.value), by and probe.program.values.public(probe.value(by), by.type)
    except RulesetError as error:
        note = f'the game itself ends well; this is in the measure "{measure.name}"'
        raise RulesetError(each.with_note(note) for each in error.diagnostics) from None


@lru_cache(maxsize=256)
def _template(reason: typed.Sentence | str | None) -> str:
    """A sentence with its placeholders left in, so that there are only as many endings as were written."""
    if not isinstance(reason, typed.Sentence):
        return typed_text(reason)
    return "".join(
        part if isinstance(part, str) else f"{{{part.value.span.written}}}" for part in reason.parts
    )
