"""Tries, in a position, the parts of a ruleset that play itself never needs."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from random import Random
from typing import Any

from ...dsl.base.diagnostics import Code, Diagnostic, RulesetError
from ...dsl.model import typed
from ...dsl.model.ruleset import Action
from ...dsl.model.types import Kind
from ...interpreter.compiler.module import RULE_FAILURES
from ...interpreter.compiler.offers import domain, holds
from ...interpreter.explain.display import Speaker
from ...interpreter.explain.refusals import as_tuple, refusal
from ...interpreter.layout import ACTOR, DECISION, FUEL, PLAYER, State, sees
from ...interpreter.machine import Machine
from ...interpreter.primitives import FULL_TANK
from ...interpreter.program import Choice, Program
from ...interpreter.view.masks import masked
from ...interpreter.view.sentences import cards_in
from .meter import Meter

_MOST_PICKS_SEEN = 100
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


def inspect_rulebook(program: Program) -> Iterator[Diagnostic]:
    speaker = _OpenSpeaker(program, program.layout.initial)
    for sentence in program.ruleset.rulebook.values():
        speaker.say(sentence, {})
    for failure in speaker.failures:
        yield from failure.diagnostics


def inspect_result(machine: Machine) -> Iterator[Diagnostic]:
    for measure in machine.program.ruleset.measures.values():
        for figure in filter(None, (measure.value, measure.by)):
            try:
                machine.program.evaluate(figure, machine.state)
            except RulesetError as error:
                yield from error.diagnostics


def inspect_position(machine: Machine, random: Random, meter: Meter) -> Iterator[Diagnostic]:
    program, state = machine.program, machine.state
    speaker = _OpenSpeaker(program, state)
    speaker.panels()
    try:
        if not machine.over:
            for choice in program.decisions[state[DECISION]].choices:
                _try_a_refusal(machine, choice.action, speaker, random, meter)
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
    program, state = machine.program, machine.state
    if not (action.requires or action.if_able):
        return
    values: list[Any] = [state[ACTOR], state[PLAYER]]

    def evaluate(expression: Any) -> Any:
        return program.function(expression, action.parameters)(state, *scope().values())

    def scope() -> dict[Any, Any]:
        return dict(zip_longest(action.parameters, values))

    state[FUEL] = FULL_TANK
    with program.explaining(action.span):
        for made, pick in enumerate((*action.picks, None)):
            due = (each for each in action.requires if program.picks_needed(each) == made)
            broken = next((each for each in due if not evaluate(holds(each))), None)
            if broken or pick is None:
                break
            if not (choices := evaluate(domain(pick))):
                return
            values.append(random.choice(choices))
    legal = (
        as_tuple(action, p) for choice, picks in machine.offers if choice.action is action for p in picks
    )
    if tuple(values[2:]) not in legal:
        given = {pick.local.name: value for pick, value in zip(action.picks, values[2:], strict=False)}
        refused = refusal(machine, action, given)
        meter.spend(len(refused.reason) * _WORDING_A_CHARACTER)
        if broken := broken or next((each for each in action.if_able if each.name == refused.rule), None):
            speaker.say(broken.say, scope() | {broken.allowed: ""})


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
    state = machine.state
    seen[FUEL] = FULL_TANK
    try:
        return set(machine.program.offer(choice.action)(seen, state[ACTOR], state[PLAYER])) == set(picks)
    except RULE_FAILURES:
        return False
