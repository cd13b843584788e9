"""Puts the expressions of the rule language into English."""

import re
from collections.abc import Mapping
from typing import Any

from ...dsl.base.characters import find_all
from ...dsl.base.diagnostics import Report
from ...dsl.base.numbers import UNLIMITED
from ...dsl.base.source import Text
from ...dsl.base.wording import CONJUNCTIONS, amount
from ...dsl.model import fields, typed
from ...dsl.model.ruleset import Ruleset
from ...dsl.model.types import Kind
from ...dsl.syntax import tree
from ...dsl.syntax.parser import parse_expression
from ...interpreter.engine import Prose, Switches, Unsettled, joined, typed_text
from .sentences import capitalised, noun, spaced

Names = Mapping[str, str]
"""The phrase for each local name."""

YOU = "you"
_DEEPEST = 12
_LONGEST_SPELT_OUT = 40
_LONGEST_CLAUSE = 240
_COMPARISONS = {
    "=": ("", "not "),
    "!=": ("not ", ""),
    "<": ("less than ", "at least "),
    "<=": ("at most ", "more than "),
    ">": ("more than ", "at most "),
    ">=": ("at least ", "less than "),
    "in": ("in ", "not in "),
}
_JOINTS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by", "to": "to", "of": "of"}
_JOINTS |= {"or more of": "or more of", "with": "starting with", "after": "starting after"}
_FUNCTIONS = {
    ("top", 1): "the top card of {0}",
    ("top", 2): "the top {1} cards of {0}",
    ("bottom", 1): "the bottom card of {0}",
    ("first", 1): "the first of {0}",
    ("last", 1): "the last of {0}",
    ("count", 1): "the size of {0}",
    ("sum", 1): "the total of {0}",
    ("product", 1): "the product of {0}",
    ("rest", 2): "what is left of {0} without {1}",
    ("max", 1): "the highest of {0}",
    ("min", 1): "the lowest of {0}",
    ("max", 2): "the larger of {0} and {1}",
    ("min", 2): "the smaller of {0} and {1}",
    ("round_down", 1): "{0} rounded down",
    ("round_up", 1): "{0} rounded up",
    ("cards_in", 1): "the cards in {0}",
    ("left_of", 1): "the player to the left of {0}",
    ("right_of", 1): "the player to the right of {0}",
    ("partner_of", 1): "the partner of {0}",
    ("team_of", 1): "the team of {0}",
}


def signature(key: Text) -> tuple[str, list[str]]:
    """The name and the parameters of a term or a step."""
    name, *parameters = find_all(r"\w+", key.normalised().value)
    return name, parameters


class Phraser:
    """What it has no words for it gives as written, and counts in `gaps`."""

    def __init__(self, ruleset: Ruleset, prose: Prose, switches: Switches) -> None:
        self._ruleset, self._prose, self._switches = ruleset, prose, switches
        self._terms = {
            signature(key)[0]: (signature(key)[1], text)
            for key, text in fields.texts(ruleset.document.root, "terms")
        }
        self._checked: dict[str, typed.Expression | None] = {}
        self.named_terms: dict[str, None] = {}
        self._depth = 0
        self.gaps = 0

    def as_written(self, node: tree.Placed) -> str:
        self.gaps += 1
        return " ".join(node.span.written.split())

    def definitions(self) -> list[str]:
        """What each term means that has been given by its name, and those that they name in turn."""
        waiting = list(self.named_terms)
        known, lines = set(waiting), []
        for name in waiting:  # it grows
            parameters, text = self._terms[name]
            self.named_terms.clear()
            given = [noun(each) for each in parameters]
            meaning = self.value(parse_expression(text, Report()), dict(zip(parameters, given, strict=True)))
            lines.append(f"{capitalised(_called(name, given))}: {meaning}.")
            waiting += [each for each in self.named_terms if each not in known]
            known.update(self.named_terms)
        return lines

    def truth(self, test: tree.Expression, names: Names) -> bool | None:
        """Whether the options and the number of players settle it."""
        match test:
            case tree.Binary(left=left, operator="=" | ">=", right=right) if self._is_endless(right, names):
                return self._is_endless(left, names)
        checked = self._check(test, names)
        return self._switches.truth(checked) if checked and checked.kind is Kind.TRUTH else None

    def _is_endless(self, node: tree.Expression, names: Names) -> bool:
        return self._settled(node, names) == typed_text(UNLIMITED)

    def _check(self, node: tree.Expression, names: Names) -> typed.Expression | None:
        written = node.span.written
        if not names.keys().isdisjoint(find_all(r"\w+", written)):
            return None
        if written not in self._checked:
            self._checked[written] = self._ruleset.checker.late_expression(
                Text.implied(written, node.span), Report()
            )
        return self._checked[written]

    def _settled(self, node: tree.Expression, names: Names) -> str:
        checked = self._check(node, names)
        if checked is None or checked.kind not in (Kind.NUMBER, Kind.DECIMAL, Kind.WORD, Kind.TEXT):
            return ""
        value: Any = Unsettled if isinstance(checked, typed.StateValue) else self._switches.value(checked)
        return "" if value is Unsettled else self._prose.text(value, checked.type)

    def value(self, node: tree.Expression, names: Names) -> str:
        """A noun phrase."""
        if self._depth > _DEEPEST:
            return self.as_written(node)
        self._depth += 1
        words = self._settled(node, names) or self._value(node, names)
        self._depth -= 1
        self._prose.count(len(words))
        return words

    def _value(self, node: tree.Expression, names: Names) -> str:
        match node:
            case tree.Name(text=name):
                return names.get(name) or self._name(name)
            case tree.Quoted(text=text) | tree.Symbol(text=text):
                return text
            case tree.Number(value=number):
                return typed_text(number)
            case tree.Sentence(parts=parts):
                return self._sentence(parts, names)
            case tree.Conditional(test=test) if (truth := self.truth(test, names)) is not None:
                return self.value(node.yes if truth else node.no, names)
            case tree.AllCards():
                return "all the cards"
            case tree.ListOf(items=items) if items:
                return joined([self.value(item, names) for item in items])
            case tree.Attribute(subject=subject, name=tree.Name(text=part)):
                return _owned(part, self.value(subject, names))
            case tree.Moment(subject=subject, name=tree.Name(text=part), arguments=(whom,)):
                return f"{_owned(part, self.value(subject, names))} for {self.value(whom, names)}"
            case tree.Index(subject=tree.Name(text=name), key=key) if self._is_owned(name):
                return _owned(name, self.value(key, names))
            case tree.Index(subject=tree.Name(text=name), key=key) if name in self._ruleset.zones:
                return f"the {spaced(name)} for {self.value(key, names)}"
            case tree.Binary(operator=operator) if operator in _JOINTS:
                left, right = (self._operand(side, operator, names) for side in (node.left, node.right))
                return f"{left} {_JOINTS[operator]} {right}"
            case tree.Filter(binder=tree.Binder(name, source, test)) if test:
                each = self.test(test, {**names, name.text: noun(name.text)})
                return f"each {spaced(name.text)} in {self.value(source, names)} where {each}"
            case tree.Mapped(item=item, binders=(tree.Binder(name, source, test),)):
                inner = {**names, name.text: noun(name.text)}
                each = (
                    f"{self.value(item, inner)} for each {spaced(name.text)} in {self.value(source, names)}"
                )
                return f"{each} where {self.test(test, inner)}" if test else each
            case tree.Call(name=tree.Name(text=name), arguments=arguments):
                given = [self._operand(argument, "", names) for argument in arguments]
                if name in self._terms:
                    return self._term(name, given)
                if phrase := _FUNCTIONS.get((name, len(given))):
                    return phrase.format(*given)
        return self.as_written(node)

    def _sentence(self, parts: tuple[str | tree.Placeholder, ...], names: Names) -> str:
        text = ""
        for part in parts:
            piece = part if isinstance(part, str) else self.value(part.value, names)
            if not isinstance(part, str) and piece.isdecimal() and part.wording not in ("", *CONJUNCTIONS):
                piece = amount(int(piece), part.wording)
            text += piece.removeprefix("the ") if text.lower().endswith("the ") else piece
        return text

    def _operand(self, node: tree.Expression, operator: str, names: Names) -> str:
        words = self.value(node, names)
        is_mixed = isinstance(node, tree.Binary) and (node.operator != operator or operator in "-/")
        return f"({words})" if is_mixed and " " in words else words

    def _is_owned(self, name: str) -> bool:
        entry = self._ruleset.zones.get(name) or self._ruleset.variables.get(name)
        return name == "score" or bool(entry and entry.family and entry.family.per != "key")

    def _name(self, name: str) -> str:
        ruleset = self._ruleset
        if name in self._terms:
            return self._term(name, [])
        if name == "score":
            return "the scores"
        if (zone := ruleset.zones.get(name)) and zone.family:
            return (
                f"each {spaced(name)}"
                if zone.family.per == "key"
                else _owned(name, f"each {zone.family.per}")
            )
        if (
            name in ruleset.zones
            or name in ruleset.variables
            or name in (*ruleset.tables, "players", "teams")
        ):
            return f"the {spaced(name)}"
        if name in ruleset.card_numbers:
            return f"the {ruleset.cards[ruleset.card_numbers[name]].name}"
        return spaced(name)

    def _term(self, name: str, given: list[str]) -> str:
        """Spelt out if that is short, and else by its name."""
        if name == YOU:
            return YOU
        if not given:
            self.named_terms[name] = None
            return noun(name)
        parameters, text = self._terms[name]
        gaps = self.gaps
        words = self.value(parse_expression(text, Report()), dict(zip(parameters, given, strict=False)))
        if self.gaps == gaps and len(words) <= _LONGEST_SPELT_OUT:
            return words
        self.gaps = gaps
        self.named_terms[name] = None
        return _called(name, given)

    def test(self, node: tree.Expression, names: Names, holds: bool = True) -> str:
        """A clause that says that it holds, or that it does not."""
        if self._depth > _DEEPEST:
            return self._test_as_written(node, holds)
        self._depth += 1
        words = self._test(node, names, holds)
        self._depth -= 1
        if len(words) > _LONGEST_CLAUSE:
            words = self._test_as_written(node, holds)
        self._prose.count(len(words))
        return words

    def _test(self, node: tree.Expression, names: Names, holds: bool) -> str:
        match node:
            case tree.Conditional(test=test) if (truth := self.truth(test, names)) is not None:
                return self.test(node.yes if truth else node.no, names, holds)
            case tree.Unary(operator="not", operand=operand):
                return self.test(operand, names, not holds)
            case tree.Unary(operator="empty", operand=operand):
                return f"{_is(self.value(operand, names))} {'not ' * (not holds)}empty"
            case tree.Binary(operator="and" | "or"):
                return self._both(node, names, holds)
            case tree.Binary(left=left, operator=operator, right=right) if operator in _COMPARISONS:
                relation, other = _COMPARISONS[operator][not holds], self.value(right, names)
                other = re.sub("^each (?!.* where )", "any ", other) if operator == "in" else other
                return f"{_is(self.value(left, names))} {relation}{other}"
            case tree.Can(seat=seat, action=action):
                return f"{self.value(seat, names)} {'can' if holds else 'cannot'} {self.offer(action, names)}"
            case tree.May(whom=None, among=None | tree.Binder(test=None)):
                return self._choice(node, names, holds)
            case tree.Name(text=name) if name in self._terms and name not in names:
                return self.test(parse_expression(self._terms[name][1], Report()), {}, holds)
            case tree.Call(name=tree.Name(text=name), arguments=arguments) if name in self._terms:
                parameters, text = self._terms[name]
                given = dict(zip(parameters, (self.value(each, names) for each in arguments), strict=False))
                return self.test(parse_expression(text, Report()), given, holds)
            case tree.Call(name=tree.Name(text="any"), arguments=(tree.Filter(binder=binder),)) if (
                binder.test
            ):
                each = self.test(binder.test, {**names, binder.name.text: f"that {spaced(binder.name.text)}"})
                one = f"{'some' if holds else 'no'} {spaced(binder.name.text)}"
                return f"there is {one} in {self.value(binder.source, names)} where {each}"
        return self._test_as_written(node, holds)

    def _choice(self, may: tree.May, names: Names, holds: bool) -> str:
        actions = joined([self.offer(each, names) for each in may.actions], "or")
        if may.among:
            seats = self.value(may.among.source, names)
            return f"{'any' if holds else 'none'} of {seats}, asked in turn, chooses to {actions}"
        who = self.value(may.who, names)
        return f"{who}, when asked, {'will' if holds else 'will not'} {actions}"

    def offer(self, offer: tree.Offer, names: Names) -> str:
        given = ", ".join(self.value(each, names) for each in offer.arguments)
        return spaced(offer.name.text) + (f" ({given})" if given else "")

    def _both(self, node: tree.Binary, names: Names, holds: bool) -> str:
        is_and = node.operator == "and"
        sides = [side for side in (node.left, node.right) if self.truth(side, names) is not is_and]
        clauses = [
            f"({self.test(side, names, holds)})"
            if len(sides) > 1
            and isinstance(side, tree.Binary)
            and side.operator == ("or" if is_and else "and")
            else self.test(side, names, holds)
            for side in sides or [node.left]
        ]
        return (" and " if is_and == holds else " or ").join(clauses)

    def _test_as_written(self, node: tree.Expression, holds: bool) -> str:
        return f'"{self.as_written(node)}" is {"true" if holds else "false"}'


def _called(term: str, given: list[str]) -> str:
    if not given:
        return noun(term)
    return _owned(term, given[0]) + (f" for {joined(given[1:])}" if given[1:] else "")


def _owned(part: str, owner: str) -> str:
    if owner == YOU:
        return f"your {spaced(part)}"
    return f"{owner}'s {spaced(part)}" if owner.count(" ") <= 1 else f"the {spaced(part)} of {owner}"


def _is(subject: str) -> str:
    head = subject.partition(" of ")[0]
    is_plural = head.endswith("s") and not head.endswith(("ss", "us"))
    return f"{subject} {'are' if subject == YOU or is_plural else 'is'}"
