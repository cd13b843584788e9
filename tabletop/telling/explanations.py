"""Answers to "why", from the events and the rules that a seat has seen."""

from collections.abc import Iterator, Sequence

from ...dsl.model.ruleset import Action, Rule
from ...interpreter import Game
from ...interpreter.engine import Board, Position, Shown
from ..match import Match
from ..replies import Line
from .narration import DECIDED, Narrator, by_decision, comparison
from .variables import VariableWords

_MOST_EXPLAINED = 12
_MOST_MOVES = 8


def why(match: Match, seat: int | None, viewer: int | None) -> Iterator[Line]:
    """What the seat's last decision led to, and what narrows its choice now."""
    game, last = match.game, match.last_decision(seat)
    before = None if last is None else match.before(last)
    earlier = Position(before).event_count if before else 0
    groups = by_decision(match.position.events(viewer, earlier))
    explainer = _Explainer(game, before.view(viewer)["state"] if before else {})
    if before and (leading := _comparison_behind(by_decision(before.events(viewer)))):
        yield from explainer.comparison(leading, "")
    for number, events in enumerate(groups):
        lines = list(explainer.lines(events))
        if number == 0 and before and last is not None:
            action = game.rules.ruleset.actions[before.resolve(match.decisions[last][1]).name]
            lines[1:1] = _narrowing(before, action, '  The rule "{}" narrowed the choice.')
            if len(match.seats) == 1 or viewer is None:
                # Which rules were carried out is no event, so it is told only where nothing can leak.
                lines[1:1] = explainer.uncompared(before, match.before(last + 1))
        if number == 0 or number >= len(groups) - _MOST_EXPLAINED:
            yield from lines
        elif number == 1:
            yield Line('("log" has the moves in between.)')
    if not groups:
        yield Line("Nothing has happened yet.")
    for action in match.position.offered() if game.actor == seat else ():
        yield from _narrowing(game, action, 'The rule "{}" narrows your choice now.')


def last_outcome(match: Match, viewer: int | None) -> Iterator[Line]:
    """What the last decision led to, without the rules that narrowed it, which tell of one seat's cards."""
    for events in by_decision(match.position.events(viewer))[-1:]:
        yield from _Explainer(match.game, {}).lines(events)


def _comparison_behind(groups: list[list[Shown]]) -> Shown | None:
    """The comparison that led straight to a decision, if one did."""
    events = [event for group in groups[-1:] for event in group if event["type"] != "state"]
    return events[-1] if events and events[-1]["type"] == "compare" else None


def _narrowing(game: Game, action: Action, heading: str) -> Iterator[Line]:
    for rule, reason in Position(game).narrowing(action).items():
        yield Line(f"{heading.format(rule)} {reason}", "detail")


class _Explainer:
    def __init__(self, game: Game, known: Shown) -> None:
        self._rules = {rule.name: rule for rule in game.rules.ruleset.rules}
        board = Board(game.rules)
        self._narrator, self._variables = Narrator(board), VariableWords(board)
        self._known = known

    def lines(self, events: Sequence[Shown]) -> Iterator[Line]:
        moves = 0
        for event in events:
            if event["type"] in DECIDED:
                yield Line(event["text"])
            elif event["type"] in ("say", "roll", "end"):
                yield Line(f"  {event['text']}")
            elif event["type"] == "compare":
                yield from self.comparison(event, "  ")
            elif event["type"] == "state":
                yield from self._changes(event["values"])
            elif event["cards"] and (moves := moves + 1) <= _MOST_MOVES:
                yield Line(f"  {self._narrator.card_event(event)}")
            elif event["cards"] and moves == _MOST_MOVES + 1:
                yield Line("  More cards move.")

    def comparison(self, event: Shown, indent: str) -> Iterator[Line]:
        rule = self._rules[event["rule"]]
        yield Line(f'{indent}The rule "{rule.name}" applies. {rule.about}')
        yield comparison(event, "  ")
        yield Line(f"  The comparison {'holds' if event['holds'] else 'fails'}. The rest of the rule is:")
        yield from self._fields(rule)

    def uncompared(self, before: Game, after: Game) -> Iterator[Line]:
        """The rules that were carried out in between, and have no comparison to show for it."""
        old, new = Position(before).fired(), Position(after).fired()
        for rule in self._rules.values():
            keys = [("rule", routine.name) for routine in rule.changes.values()]
            if not rule.working and any(new[key] > old[key] for key in keys):
                yield Line(f'  The rule "{rule.name}" applies, and compares nothing. {rule.about}')
                yield from self._fields(rule)

    def _fields(self, rule: Rule) -> Iterator[Line]:
        for name, written in rule.written.items():
            if name not in ("when", "compare"):
                yield Line(f"    {name}: {' '.join(written.split())}", "detail")

    def _changes(self, values: Shown) -> Iterator[Line]:
        for name, value in values.items():
            yield Line(f"  {self._variables.change(name, self._known.get(name), value)}", "detail")
        self._known |= values
