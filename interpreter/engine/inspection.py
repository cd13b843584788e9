"""Tries, in a position, the parts of a ruleset that play itself never needs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from random import Random
from typing import Any

from ...dsl.base.diagnostics import Code, Diagnostic, RulesetError
from ...dsl.base.source import Span
from ...dsl.model import typed
from ...dsl.model.ruleset import Action, Requirement
from ...dsl.model.types import Kind
from ..explain.display import Speaker
from ..explain.obstacles import Obstacle, walk
from ..explain.refusals import refusal
from ..layout import ACTOR, DECISION, State, sees
from ..machine import Machine
from ..probe import Probe, as_tuple
from ..program import Choice, Program
from ..rules import Rules
from ..view.masks import masked
from ..view.sentences import cards_in
from .autoplay import measured
from .meter import Meter, OutOfWork

_MOST_PICKS_SEEN, _MOST_NOTED = 100, 8
_MOST_ACTIONS, _MOST_TRIED, _MOST_NAMED = 10, 500, 4
_WORDING_A_CHARACTER = 60


class _OpenSpeaker(Speaker):
    """Sees everything, so that a failure is a mistake. It skips the wording, which cannot fail."""

    def __init__(self, program: Program, state: State) -> None:
        super().__init__(program, state, None)

    def say(self, sentence: typed.Sentence, locals: dict[typed.Local, Any]) -> str:
        for part in sentence.parts:
            if not isinstance(part, str):
                self.attempt(part.value, locals)
        return ""


def inspect_rulebook(rules: Rules) -> Iterator[Diagnostic]:
    speaker = _OpenSpeaker(rules.loud, rules.loud.layout.initial)
    for sentence in rules.ruleset.rulebook.values():
        speaker.say(sentence, {})
    for failure in speaker.failures:
        yield from failure.diagnostics


def inspect_result(machine: Machine) -> Iterator[Diagnostic]:
    """The measures share their fuel, as they do in a simulation."""
    probe = Probe(machine.program, machine.state)
    for measure in machine.program.ruleset.measures.values():
        try:
            measured(probe, measure)
        except RulesetError as error:
            yield from error.diagnostics
            if probe.is_spent:
                return


def inspect_position(machine: Machine, random: Random, meter: Meter) -> Iterator[Diagnostic]:
    program, state = machine.program, machine.state
    speaker = _OpenSpeaker(program, state)
    speaker.panels()
    try:
        if not machine.over:
            for choice in program.decisions[state[DECISION]].choices:
                _try_a_refusal(machine, choice.action, speaker, random, meter)
            for (action, *_), offered in machine.offers:
                for note, pick in product(action.menu_notes, islice(offered, _MOST_NOTED)):
                    speaker.menu_note(action, note, as_tuple(action, pick))
            if picking := [(choice, list(picks)) for choice, picks in machine.offers if choice.action.picks]:
                seen = masked(program.layout, state, state[ACTOR])
                for choice, picks in picking:
                    if not _is_public(machine, seen, choice, picks):
                        yield _hidden_pick(machine, choice, picks)
            # Search asks for the estimate only once it has tried a move.
            if machine.decisions and (estimate := program.ruleset.estimate):
                for seat in program.layout.seats:
                    program.evaluate(estimate, state, seat)
    except RulesetError as error:
        yield from error.diagnostics
    yield from (_as_gap(each) for failure in speaker.failures for each in failure.diagnostics)


def _as_gap(failure: Diagnostic) -> Diagnostic:
    """Play goes on when a display or a refusal cannot be worked out."""
    if failure.code == Code.LIMIT:
        return failure
    message = f'players would read "?" here: {failure.message}'
    return replace(failure, severity="warning", code=Code.FAILED_TEXT, message=message)


def _try_a_refusal(machine: Machine, action: Action, speaker: Speaker, random: Random, meter: Meter) -> None:
    """Asks for any picks at all. If they are refused, the speaker, who sees everything, says why."""
    if not (action.requires or action.if_able):
        return

    def any_one(pick: typed.Binder, choices: Sequence[Any]) -> list[Any]:
        return [random.choice(choices)] if choices else []

    picks, broken = next(walk(Probe(machine.program, machine.state), action, any_one))
    legal = (as_tuple(action, p) for choice, some in machine.offers if choice.action is action for p in some)
    if isinstance(broken, typed.Binder) or picks in legal:
        return
    refused = refusal(machine, action, {p.local.name: v for p, v in zip(action.picks, picks, strict=False)})
    meter.spend(len(refused.reason) * _WORDING_A_CHARACTER)
    if broken := broken or next((each for each in action.if_able if each.name == refused.rule), None):
        speaker.say(broken.say, speaker.scope(action, picks) | {broken.allowed: ""})


def _hidden_pick(machine: Machine, choice: Choice, picks: list[Any]) -> Diagnostic:
    action, layout, state = choice.action, machine.program.layout, machine.state
    for place, pick in enumerate(action.picks):
        if pick.local.type.kind is not Kind.CARD and not pick.local.type.is_cards:
            continue
        some = picks[:: 1 + len(picks) // _MOST_PICKS_SEEN]
        cards = {card for each in some for card in cards_in(as_tuple(action, each)[place], pick.local.type)}
        if unseen := [card for card in cards if not sees(state[ACTOR], layout.seers(state, card))]:
            zone = layout.zones[state[layout.where + min(unseen)]].name
            message = f'"{action.name}" offers seat {state[ACTOR]} a card that it cannot see, in {zone}'
            hint = "this gives the card away; show it first, or pick a zone or a number"
            return Diagnostic("warning", Code.HIDDEN_PICK, pick.source.span, message, hint)
    message = f'what "{action.name}" offers seat {state[ACTOR]} depends on something that it cannot see'
    hint = 'the menu gives that away; offer all that it might try, and test the secret in "do"'
    return Diagnostic("warning", Code.HIDDEN_PICK, action.picks[0].source.span, message, hint)


def _is_public(machine: Machine, seen: State, choice: Choice, picks: list[Any]) -> bool:
    """Whether the actor could list these picks alone, as when it may name any card."""
    try:
        alone = Probe(machine.program, seen).offer(choice.action)
    except RulesetError:
        return False
    return set(alone) == {as_tuple(choice.action, pick) for pick in picks}


def with_obstacles(failure: Diagnostic, program: Program, state: State) -> Diagnostic:
    """Says which requirements leave a seat with no legal action. `state` is as the failure left it."""
    if failure.code != Code.NO_LEGAL_ACTION:
        return failure
    probe = Probe(program, state)
    for action, _, _ in program.decisions[state[DECISION]].choices[:_MOST_ACTIONS]:
        found = (obstacle for _, obstacle in walk(probe, action, lambda _, choices: choices) if obstacle)
        try:
            obstacles = list(dict.fromkeys(islice(found, _MOST_TRIED)))
        except (OutOfWork, RulesetError):
            continue
        for obstacle in obstacles[:_MOST_NAMED]:
            failure = failure.with_note(f'"{action.name}" {_worded(obstacle)}')
    return failure


def _worded(obstacle: Obstacle) -> str:
    if isinstance(obstacle, Requirement):
        return f'is blocked by the requirement "{obstacle.name}", at {_place(obstacle.span)}'
    return f'has nothing to pick for "{obstacle.local.name}", at {_place(obstacle.source.span)}'


def _place(span: Span) -> str:
    return f"{span.source.name}:{span.line}"
