"""Checks a whole document, part by part, in the order in which the parts rest on each other."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from ..base.diagnostics import Code, GivenUp, Report
from ..base.source import Span, Text
from ..model import fields, typed
from ..model.document import Document, Mapping
from ..model.insertions import read_insertion
from ..model.ruleset import Action, Ruleset, Whenever
from ..model.types import TEXT, UNKNOWN, Type
from ..syntax import tree as syntax
from ..syntax.indentation import parse_steps
from ..syntax.parser import parse_expression
from . import declarations
from .actions import check_action
from .cards import check_card_value, declare_cards
from .context import Context, Definition, Scope, unknown
from .effects import check_unused_moments, declare_effects, declare_moment, moment_value
from .expressions.action_groups import declare_groups, warn_of_idle_groups
from .expressions.coercion import coerce
from .expressions.meanings import check_expression
from .expressions.names import call_term
from .expressions.notation import check_unused_notation, declare_notation
from .expressions.rule_fields import check_all_rules, declare_rules
from .faces import declare_faces
from .lints.bare_text import warn_of_bare_text
from .lints.cell_words import check_cell_words
from .lints.no_effect import unused_names, warn_of_idle_parts
from .lints.secret_sizes import warn_of_secret_sizes
from .observers import check_observers, check_preference
from .reentry import declare_depths, refuse_endless_circles
from .resources import check_resources
from .scoring import check_score, declare_score, settle_the_goal
from .statements.bodies import best_score, check_body, run_step
from .statements.insertions import declare_insertion
from .statements.results import may_run_out
from .statements.rolls import refuse_misspelt_rolls
from .tables import declare_tables

T = TypeVar("T")


class Checker(Context):
    """Turns a document into a ruleset, and reports every mistake of name or type."""

    def __init__(self, document: Document, report: Report) -> None:
        super().__init__(Ruleset(document, self), report)
        self.root = document.root

    def expression(
        self, node: syntax.Expression, scope: Scope, expected: Type | None = None
    ) -> typed.Expression:
        value = self.nested("expressions", node.span, lambda: check_expression(self, node, scope, expected))
        return self.count_words(value)

    def coerce(self, value: typed.Expression, wanted: Type) -> typed.Expression:
        return coerce(self, value, wanted)

    def body(self, statements: syntax.Body, scope: Scope) -> typed.Body:
        return check_body(self, statements, scope)

    def action(self, name: syntax.Name, with_effect: bool) -> Action | None:
        return check_action(self, name, with_effect)

    def step(
        self, definition: Definition, arguments: list[typed.Expression], use: Span
    ) -> typed.Routine | None:
        return run_step(self, definition, arguments, use)

    def moment(self, name: str, arguments: list[typed.Expression], use: Span) -> typed.Expression:
        return moment_value(self, self.moments[name], arguments, use)

    def card_value(self, use: Span) -> typed.Term | None:
        return check_card_value(self, use)

    def check(self, warn: bool) -> Ruleset:
        with suppress(GivenUp):
            self._check(warn)
        return self.ruleset

    def _check(self, warn: bool) -> None:
        ruleset = self.ruleset
        ruleset.name, ruleset.by, ruleset.about = (
            fields.string(self.root, k) for k in ("name", "by", "about")
        )
        self._declare()
        ruleset.card_value = self.card_value(self.root.span)
        declarations.check_zone_orders(self)
        declarations.check_teams(self)
        declarations.check_starting_values(self)
        check_resources(self)
        # Picks bring words of their own, which the steps may use.
        self._check_actions(has_parameters=False, with_effect=False)
        game = self._check_game()
        ruleset.whenever = [self._whenever(*each) for each in fields.mappings(self.root, "whenever")]
        check_all_rules(self)
        check_observers(self)
        check_score(self)
        settle_the_goal(self, game is not None and may_run_out(game.body))
        unused = unused_names(self)
        self._check_unused()
        refuse_endless_circles(self)
        declared = {name: ruleset.actions[name] for name in self.action_entries if name in ruleset.actions}
        ruleset.actions = declared | ruleset.actions
        check_cell_words(self)
        if warn and not self.report.errors:
            warn_of_idle_parts(self, unused)
            warn_of_secret_sizes(self)
            warn_of_idle_groups(self)
            warn_of_bare_text(self)

    def _declare(self) -> None:
        self.declared["score"] = "the score", self.root.span
        declarations.declare_players(self)
        declarations.declare_options(self)
        declare_tables(self)
        declarations.declare_zones(self)
        declare_cards(self)
        declare_faces(self)
        declarations.declare_state(self)
        declare_notation(self)
        declare_rules(self)
        declare_score(self)
        for key, text in fields.texts(self.root, "terms"):
            term = self._definition(key, text)
            if term and self.declare("a term", term.name.text, term.name.span):
                self.terms[term.name.text] = term
        for key, text in fields.texts(self.root, "steps"):
            step = None if read_insertion(key) else self._definition(key, text)
            if step and self.steps.setdefault(step.name.text, step) is not step:
                message = f'there are two steps called "{step.name.text}"'
                self.report.error(Code.DUPLICATE_NAME, key.span, message)
        for key, text in fields.texts(self.root, "steps"):
            if insertion := read_insertion(key):
                declare_insertion(self, key, insertion, text)
        for key, entry in fields.mappings(self.root, "actions"):
            self._declare_action(key, entry)
        declare_groups(self)
        for key, entry in fields.mappings(self.root, "moments"):
            if head := self._definition(key, key):
                declare_moment(self, head, entry)
        declare_effects(self)
        declare_depths(self)

    def _declare_action(self, key: Text, entry: Mapping) -> None:
        if "(" in key.value:
            if (head := self._definition(key, key)) is None:
                return
            key = key.slice(0, len(fields.name_of(key.value)))
            self.action_parameters[key.value] = head.parameters
        if key.value in self.action_entries:
            self.report.error(Code.DUPLICATE_NAME, key.span, f'there are two actions called "{key.value}"')
        elif self.is_name(key.value, key.span):
            self.action_entries[key.value] = key, entry

    def _check_actions(self, has_parameters: bool, with_effect: bool) -> None:
        for name, (key, _) in self.action_entries.items():
            if bool(self.action_parameters.get(name)) == has_parameters:
                self.action(syntax.Name(key.span, name), with_effect)

    def _definition(self, key: Text, text: Text) -> Definition | None:
        match parse_expression(key, Report()):
            case syntax.Name() as name:
                return Definition(name, (), text)
            case syntax.Call(_, name, written):
                parameters = {each.text: each for each in written if isinstance(each, syntax.Name)}
                if len(parameters) == len(written):
                    return Definition(name, tuple(parameters.values()), text)
        hint = 'use letters, digits and _, as in "follows" or "beats(card, other)"'
        self.report.error(Code.BAD_VALUE, key.span, f'"{key.value[:60]}" cannot be a name', hint)
        self.broken.add(fields.name_of(key.value))
        return None

    def _check_game(self) -> typed.Routine | None:
        if "game" not in self.steps:
            if "game" not in self.broken and "steps" in self.root.keys:
                where, message = self.root.keys["steps"].span, 'there is no step called "game"'
                self.report.error(Code.MISSING_KEY, where, message, "play starts there", about=["game"])
            return None
        span = self.steps["game"].name.span
        if game := run_step(self, self.steps["game"], [], span):
            winners = best_score(self, syntax.BestScore(span, lowest=False))
            end = typed.End(span, typed.Constant(span, TEXT, "The game is over."), winners)
            self.ruleset.game = typed.Routine("", span, (), (typed.Run(span, game, ()), end))
        return game

    def _whenever(self, key: Text, entry: Mapping) -> Whenever:
        when, steps = fields.text(entry, "when") or key, fields.text(entry, "do") or key
        test = self.test(parse_expression(when, self.report), Scope())
        body = self.undeciding('"whenever"', lambda: self._steps(steps))
        return Whenever(
            key.value, fields.string(entry, "about"), test, typed.Routine(key.value, key.span, (), body)
        )

    def _steps(self, text: Text) -> typed.Body:
        return self.body(parse_steps(text, self.report, self.steps), Scope())

    def _check_unused(self) -> None:
        """What nothing uses can still be wrong, though its parameters have no types to go by."""
        self._check_actions(has_parameters=False, with_effect=True)
        check_unused_moments(self)
        for definitions, check in ((self.steps, run_step), (self.terms, call_term)):
            for definition in definitions.values():
                if not definition.instances:
                    span = definition.name.span
                    check(self, definition, [unknown(span) for _ in definition.parameters], span)
        self._check_actions(has_parameters=True, with_effect=True)
        for preference in self.idle_preferences:
            check_preference(self, *preference)
        check_unused_notation(self)
        refuse_misspelt_rolls(self)

    def late_expression(
        self, text: Text, report: Report, wanted: Type | None = None
    ) -> typed.Expression | None:
        return self._late(
            report, lambda: self.value(parse_expression(text, self.report), Scope(), wanted or UNKNOWN)
        )

    def late_steps(self, text: Text, report: Report) -> typed.Routine | None:
        return self._late(report, lambda: typed.Routine("", text.span, (), self._steps(text)))

    def _late(self, report: Report, check: Callable[[], T]) -> T | None:
        self.report, before = Report(), dict(self.finished)
        self.start_afresh()
        checked = None
        with suppress(GivenUp):
            checked = check()
        for diagnostic in self.report.diagnostics:
            report.add(diagnostic)
        if self.report.errors:
            # Were the faulty parts remembered, their next use would pass in silence.
            self.finished = before
            return None
        return checked
