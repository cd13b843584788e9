"""Answers to "why", from the events and the rules that a seat has seen."""

from collections.abc import Iterator, Sequence
from itertools import islice

from ...dsl.numbers import write_number
from ...interpreter import Game
from ...interpreter.events import Shown
from ...interpreter.layout import ACTOR, FUEL, PLAYER
from ...interpreter.primitives import FULL_TANK
from ...interpreter.refusals import as_tuple, refusal
from ...interpreter.values import typed_text
from .match import Match
from .narration import DECIDED, Narrator, by_decision, comparison, seen_events
from .screen import Line

_MOST_EXPLAINED = 12
_MOST_MOVES = 8


def why(match: Match, seat: int | None, viewer: int | None) -> Iterator[Line]:
    """What the seat's last decision led to, up to now."""
    last = match.last_decision(seat)
    before = None if last is None else match.before(last)
    since = 0 if before is None else len(before.events())
    groups = by_decision(seen_events(match.game, match.events[since:], viewer))
    if not groups:
        yield Line("Nothing has happened yet.")
    known = dict(before.view(viewer)["state"]) if before else {}
    explainer = _Explainer(match.game, known)
    for number, events in enumerate(groups):
        lines = list(explainer.lines(events))
        if number == 0 and before is not None and last is not None:
            lines[1:1] = _narrowing(before, match.decisions[last][1])
        if number == 0 or number >= len(groups) - _MOST_EXPLAINED:
            yield from lines
        elif number == 1:
            yield Line('("log" has the moves in between.)')


def _narrowing(game: Game, text: str) -> Iterator[Line]:
    """The rule that kept the player from a choice that they would otherwise have had."""
    machine = game.machine
    choice, _ = game.moves()[game.resolve(text)]
    action, state = choice.action, machine.state
    if not action.if_able:
        return
    legal = {pick for each, pick in game.moves().values() if each.action is action}
    state[FUEL] = FULL_TANK
    with machine.program.explaining(action.span):
        possible = machine.program.offer(action, 0)(state, state[ACTOR], state[PLAYER])
    names = [pick.local.name for pick in action.picks]
    reasons = {}
    for pick in islice((pick for pick in possible if pick not in legal), 20):
        refused = refusal(machine, action, dict(zip(names, as_tuple(action, pick), strict=True)))
        reasons[refused.rule] = refused.reason
    for rule, reason in reasons.items():
        yield Line(f'  The rule "{rule}" narrowed the choice. {reason}', "detail")


class _Explainer:
    def __init__(self, game: Game, known: dict[str, object]) -> None:
        self._rules = {rule.name: rule for rule in game.rules.ruleset.rules}
        self._narrator = Narrator(game.machine.program.values)
        self._known = known

    def lines(self, events: Sequence[Shown]) -> Iterator[Line]:
        moves = 0
        for event in events:
            if event["type"] in DECIDED:
                yield Line(event["text"])
            elif event["type"] in ("say", "end"):
                yield Line(f"  {event['text']}")
            elif event["type"] == "compare":
                yield from self._comparison(event)
            elif event["type"] == "state":
                yield from self._changes(event["values"])
            elif event["cards"] and (moves := moves + 1) <= _MOST_MOVES:
                yield Line(f"  {self._narrator.card_event(event)}")
            elif event["cards"] and moves == _MOST_MOVES + 1:
                yield Line("  More cards move.")

    def _comparison(self, event: Shown) -> Iterator[Line]:
        rule = self._rules[event["rule"]]
        yield Line(f'  The rule "{rule.name}" applies. {rule.about}'.rstrip())
        yield Line(f"  {comparison(event)}", "detail")
        yield Line(f"  The comparison {'holds' if event['holds'] else 'fails'}. The rule goes on:")
        for name, written in rule.written.items():
            if name not in ("when", "compare"):
                yield Line(f"    {name}: {' '.join(written.split())}", "detail")

    def _changes(self, values: Shown) -> Iterator[Line]:
        changes = []
        for name, value in values.items():
            old = self._known.get(name)
            was = "" if old is None else f" (was {typed_text(old)})"
            if name.startswith("score[") and old is not None:
                was = f" ({'+' * (value > old)}{write_number(value - old)})"
            changes.append(f"{name} = {typed_text(value)}{was}")
        self._known |= values
        yield Line(f"  Now {', '.join(changes)}.", "detail")
