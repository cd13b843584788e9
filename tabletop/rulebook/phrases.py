"""Puts the expressions of the rule language into English."""

import re
from functools import cached_property
from typing import Any

from ...dsl.base.characters import find_all
from ...dsl.base.diagnostics import Report
from ...dsl.base.numbers import UNLIMITED
from ...dsl.base.source import Text
from ...dsl.base.wording import CONJUNCTIONS, amount
from ...dsl.model import fields, typed
from ...dsl.model.ruleset import Ruleset
from ...dsl.model.types import UNKNOWN, Kind, Type
from ...dsl.syntax import tree
from ...dsl.syntax.parser import parse_expression
from ...interpreter.engine import Prose, Switches, Unsettled, joined, typed_text
from ..nouns import Names, bare, capitalised, noun, spaced, with_local, zone_noun
from .local_types import local_types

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
_LOOSE = re.compile(r" (plus|minus|times|divided by|and|where|for each|without|rounded|if) ")
"""In a phrase that needs brackets to show where it ends."""
_BRACKETED = re.compile(r"\([^()]*\)")
_FUNCTIONS = {
    ("top", 1): "the top card of {0}",
    ("top", 2): "the top {1} cards of {0}",
    ("bottom", 1): "the bottom card of {0}",
    ("first", 1): "the first of {0}",
    ("last", 1): "the last of {0}",
    ("item", 2): "the one at position {1} in {0}",
    ("above", 1): "the cards above {0}",
    ("below", 1): "the cards below {0}",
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

    @cached_property
    def _local_types(self) -> dict[str, Type]:
        return local_types(self._ruleset)

    def naming(self, names: Names, *new: str) -> Names:
        """With a phrase for each of these local names too."""
        for name in new:
            names = with_local(names, name, self._local_types.get(name, UNKNOWN))
        return names

    def each(self, binder: tree.Binder, names: Names) -> tuple[str, Names]:
        """Its item as in "card in the deck", and the names inside it."""
        inner = self.naming(names, binder.name.text)
        return f"{bare(inner[binder.name.text])} in {self.value(binder.source, names)}", inner

    def _those(self, binder: tree.Binder, names: Names) -> tuple[str, Names]:
        each, inner = self.each(binder, names)
        each = each.removesuffix(" in the players")
        return f"{each} where {self.test(binder.test, inner)}" if binder.test else each, inner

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
            names = self.naming({}, *parameters)
            meaning = self.value(parse_expression(text, Report()), names)
            lines.append(f"{capitalised(_called(name, list(names.values())))}: {meaning}.")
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
            case tree.Conditional(test=test, yes=yes, no=no):
                gaps, if_so, if_not = self.gaps, self._operand(yes, "", names), self.value(no, names)
                words = f"{if_so} if {self.test(test, names)}, and otherwise {if_not}"
                if self.gaps == gaps:
                    return words
            case tree.AllCards():
                return "all the cards"
            case tree.ListOf(items=items) if items:
                return joined([self.value(item, names) for item in items])
            case tree.Attribute(subject=card, name=tree.Name(text="played_from")):
                return f"the player who played {self.value(card, names)}"
            case tree.Attribute(subject=subject, name=tree.Name(text=part)):
                return _owned(part, self.value(subject, names))
            case tree.Moment(subject=subject, name=tree.Name(text=part), arguments=(whom,)):
                return f"{_owned(part, self.value(subject, names))} for {self.value(whom, names)}"
            case tree.Index(subject=tree.Name(text=name), key=key) if self._is_owned(name):
                return _owned(self._declared(name), self.value(key, names))
            case tree.Index(subject=tree.Name(text=name), key=key) if name in self._ruleset.zones:
                return f"the {zone_noun(name)} for {self.value(key, names)}"
            case tree.Binary(left=tree.Name(text="players"), operator="-", right=right):
                return f"the players other than {self._operand(right, '-', names)}"
            case tree.Binary(operator=operator) if operator in _JOINTS:
                sides = (self._operand(side, operator, names) for side in (node.left, node.right))
                return f" {_JOINTS[operator]} ".join(sides)
            case tree.Filter(binder=binder):
                return f"each {self._those(binder, names)[0]}"
            case tree.Mapped(item=item, binders=(binder,)):
                those, inner = self._those(binder, names)
                return f"{self.value(item, inner)} for each {those}"
            case tree.Call(name=tree.Name(text=name), arguments=arguments) if name in self._terms:
                return self._term(name, [self._operand(argument, "", names) for argument in arguments])
            case tree.Call():
                return self._function(node, names)
        return self.as_written(node)

    def _function(self, call: tree.Call, names: Names) -> str:
        match name := call.name.text, call.arguments:
            case "first", (tree.Name(text="players"),):
                return "the first player"
            case "first" | "last", (tree.Filter(binder=binder),):
                return f"the {name} {self._those(binder, names)[0]}"
            case "count", (tree.Filter(binder=binder),):
                those, inner = self._those(binder, names)
                one = bare(inner[binder.name.text])
                many = re.sub(r"^([a-z ]*[a-rt-z])(?= [A-Z\"]|$)", r"\1s", one)
                return f"(the number of {many}{those.removeprefix(one)})"
            case "highest" | "lowest", (tree.Ranking(binder=binder, key=key),):
                those, inner = self._those(binder, names)
                return f"the first {those} for which {_is(self.value(key, inner))} {name}"
        if phrase := _FUNCTIONS.get((name, len(call.arguments))):
            words = phrase.format(*(self._operand(argument, "", names) for argument in call.arguments))
            return re.sub("^the size of the (?=cards|players)", "the number of ", words)
        return self.as_written(call)

    def _sentence(self, parts: tuple[str | tree.Placeholder, ...], names: Names) -> str:
        text = ""
        # The author's verbs are for a third person.
        actor = "the acting player" if "the player" in names.values() else "the player"
        names = {name: actor if phrase == YOU else phrase for name, phrase in names.items()}
        for part in parts:
            piece = part if isinstance(part, str) else self.value(part.value, names)
            if not isinstance(part, str) and piece.isdecimal() and part.wording not in ("", *CONJUNCTIONS):
                piece = amount(int(piece), part.wording)
            text += piece.removeprefix("the ") if text.lower().endswith("the ") else piece
        return text

    def _operand(self, node: tree.Expression, operator: str, names: Names) -> str:
        words = self.value(node, names)
        if isinstance(node, tree.Binary):
            is_size = (node.operator, operator) == ("to", "of")
            is_loose = " " in words and not is_size and (node.operator != operator or operator in "-/")
        else:
            is_open = not isinstance(node, tree.Mapped | tree.Filter)
            is_loose = is_open and bool(_LOOSE.search(_BRACKETED.sub("", words)))
        return f"({words})" if is_loose else words

    def _declared(self, name: str) -> str:
        return zone_noun(name) if name in self._ruleset.zones else name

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
            per = zone.family.per
            return f"each {zone_noun(name)}" if per == "key" else _owned(zone_noun(name), f"each {per}")
        if name in (*ruleset.zones, *ruleset.variables, *ruleset.tables, "players", "teams"):
            return noun(self._declared(name))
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
            case tree.Call(name=tree.Name(text="any"), arguments=(tree.Filter(binder=binder),)):
                return f"there is {'some' if holds else 'no'} {self._those(binder, names)[0]}"
            case tree.Call(
                name=tree.Name(text="any" | "all" as name),
                arguments=(tree.Mapped(item=item, binders=(binder,)),),
            ):
                those, inner = self._those(binder, names)
                how_many = "every" if holds == (name == "all") else "some"
                return f"{self.test(item, inner, holds)} for {how_many} {those}"
        return self._test_as_written(node, holds)

    def _choice(self, may: tree.May, names: Names, holds: bool) -> str:
        actions = joined([self.offer(each, names) for each in may.actions], "or")
        if may.among:
            one = self.each(may.among, names)[0]
            return f"{'some' if holds else 'no'} {one}, asked in turn, chooses to {actions}"
        who = self.value(may.who, names)
        return f"{who}, when asked, {'will' if holds else 'will not'} {actions}"

    def offer(self, offer: tree.Offer, names: Names) -> str:
        given = ", ".join(self.value(each, names) for each in offer.arguments)
        return spaced(offer.name.text) + (f" ({given})" if given else "")

    def _both(self, node: tree.Binary, names: Names, holds: bool) -> str:
        is_and = node.operator == "and"
        sides = [side for side in (node.left, node.right) if self.truth(side, names) is not is_and]
        joint, other = (" and ", " or ") if is_and == holds else (" or ", " and ")
        clauses = [self.test(side, names, holds) for side in sides or [node.left]]
        # The other joint may also come from a term that is spelt out.
        return joint.join(
            f"({each})" if clauses[1:] and other in _BRACKETED.sub("", each) else each for each in clauses
        )

    def _test_as_written(self, node: tree.Expression, holds: bool) -> str:
        return f'"{self.as_written(node)}" is {"true" if holds else "false"}'


def _called(term: str, given: list[str]) -> str:
    if not given:
        return noun(term)
    return _owned(term, given[0]) + (f" for {joined(given[1:])}" if given[1:] else "")


def _owned(part: str, owner: str) -> str:
    if owner == YOU:
        return f"your {spaced(part)}"
    if owner.count(" ") > 1 + owner.startswith("the other "):
        return f"the {spaced(part)} of {owner}"
    return f"{owner}'{'s' * (not owner.endswith('s'))} {spaced(part)}"


def _is(subject: str) -> str:
    head = subject.partition(" of ")[0]
    is_plural = head.endswith("s") and not head.endswith(("ss", "us"))
    return f"{subject} {'are' if subject == YOU or is_plural else 'is'}"
