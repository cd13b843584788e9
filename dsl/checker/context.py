"""What every part of the checker shares: the names, the report, and the parts checked so far."""

from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, NamedTuple, TypeVar, cast

from ..base.characters import is_word
from ..base.diagnostics import Code, Related, Remark, Report, Suggestion, did_you_mean
from ..base.limits import MAX_CHECKED_PARTS, MAX_NESTING
from ..base.source import Span, Text
from ..base.wording import counted
from ..model import fields, typed
from ..model.document import Mapping
from ..model.options import OptionValue
from ..model.ruleset import Action, Ruleset, Strategy
from ..model.types import PLAYER, TRUTH, UNKNOWN, WORDY, Kind, Type, join
from ..syntax import tree as syntax
from ..syntax.indentation import parse_steps

T = TypeVar("T")

# A term is checked once for each set of parameter types, which a hostile chain of terms can multiply.
_MAX_INSTANCES = 200
# Guessing is slow where there are thousands of names, so all the guesses of a run share this many looks.
_MOST_LOOKS = 50_000


@dataclass
class Comparison:
    """What a rule's `compare` and its changes tell each other."""

    candidate: typed.Local
    pile: typed.Expression | None = None
    """What stands in `Suitable`."""
    needed: list[typed.Expression] = field(default_factory=list)
    holds: typed.Term | None = None
    prelude: list[typed.Statement] | None = None
    """In changes: what must be worked out before the first of them."""


@dataclass(frozen=True)
class Scope:
    """Where an expression or a statement stands."""

    locals: ChainMap[str, typed.Local] = field(default_factory=ChainMap)
    comparison: Comparison | None = None
    step: str | None = None
    action: str | None = None
    moment: str | None = None
    in_loop: bool = False
    told: dict[str, Type] = field(default_factory=dict)
    """For a `let` of this body whose first value does not tell what it holds, what a later one told."""

    def inner(self, *locals: typed.Local, **changes: Any) -> "Scope":
        return replace(self, locals=self.locals.new_child({local.name: local for local in locals}), **changes)


@dataclass
class Traits:
    """What a piece of the ruleset does, with all that it uses."""

    reads_state: Span | None = None
    decides: Span | None = None
    heights: dict[str, int] = field(default_factory=dict)
    leads_back_to: frozenset[Hashable] = frozenset()
    """The parts that it uses though they were still being checked, and whose traits it so lacks."""


@dataclass
class Definition:
    """A term or a step, as written."""

    name: syntax.Name
    parameters: tuple[syntax.Name, ...]
    text: Text
    parsed: Any = None
    instances: list[tuple[Type, ...]] = field(default_factory=list)
    before: list["Definition"] = field(default_factory=list)
    after: list["Definition"] = field(default_factory=list)
    """The lines that other entries put beside a step."""


class Effect(NamedTuple):
    """What some cards do at one moment, as written."""

    name: str
    span: Span
    cards: list[int]
    text: Text


@dataclass
class Moment:
    """An entry of `moments`. Its first parameter is the card, and it has a type unless it is steps."""

    head: Definition
    type: Type | None
    default: Text | None
    effects: list[Effect] = field(default_factory=list)
    cases: dict[int, int] = field(default_factory=dict)


class Context(ABC):
    """The checker's modules call each other through the abstract methods, and so need no import cycle."""

    def __init__(self, ruleset: Ruleset, report: Report) -> None:
        self.ruleset = ruleset
        self.report = report
        self.settings: dict[str, OptionValue] = {}
        """Those to size the cards and zones by, in place of the defaults."""
        self.declared: dict[str, tuple[str, Span]] = {}
        self.broken = {fields.name_of(name) for _, name in ruleset.document.broken}
        self.terms: dict[str, Definition] = {}
        self.steps: dict[str, Definition] = {}
        self.words: set[str] = set()
        self.named_words: set[str | int] = set()
        """The words that the rules spell out."""
        self.words_met: dict[str | int, set[str]] = {}
        """For a word, those that the rules compare it with though it can equal none of them."""
        self.own_comparisons: list[typed.Operation] = []
        """Those in the file that was asked for."""
        self.hidden: list[typed.Expression] = []
        """What `hide` is given."""
        self.spellings: dict[str, str] = {}
        """Each other spelling of a symbol, with the symbol."""
        self.prefixes: dict[str, tuple[str, Mapping]] = {}
        self.symbols: dict[str, tuple[str, Mapping]] = {}
        self.rule_fields: dict[str, str] = {}
        self.rule_texts: dict[str, dict[str, Text]] = {}
        self.comparisons: dict[str, Comparison] = {}
        self.action_entries: dict[str, tuple[Text, Mapping]] = {}
        self.action_groups: dict[str, dict[str, Span]] = {}
        """For each group, its actions, and where each says so."""
        self.action_parameters: dict[str, tuple[syntax.Name, ...]] = {}
        self.given: dict[str, tuple[typed.Local, ...]] = {}
        """The same, once the action's first use has told their types."""
        self.idle_preferences: list[tuple[Strategy, Text, Text]] = []
        """Of bots, for actions that nothing offers. They wait until the unused steps have been checked."""
        self.winners: list[typed.Expression] = []
        """Of each `end` that is written, but for draws."""
        self.rolled_names: list[syntax.Name] = []
        """The new names that rolls make."""
        self.moments: dict[str, Moment] = {}
        self.accounted_for: set[int] = set()
        """The cards that `effects` names."""
        self.gives: dict[str, dict[syntax.Give, typed.Give]] = {}
        """For each step that is being checked, those so far."""
        self.depths: dict[str, typed.Depth] = {}
        self.bounded: set[str] = set()
        """The labels of the parts that have a depth."""
        self.leads_to: dict[str, dict[str, Span]] = {}
        """By its label, the parts that each part uses."""
        self.lacks_cards = False
        """Whether some cards could not be made, and that has been reported."""
        self.asked_again: set[str] = set()
        self.card_columns: dict[str, Type] = {}
        self.column_aliases: dict[str, dict[str, None]] = {}
        """For a tidy name, the headings that it stands for."""
        self.odd_cells: dict[frozenset[str | int], tuple[str, Text]] = {}
        """By its words, each column that is nearly numbers: its heading, and its first other cell."""
        self.used: set[tuple[str, str]] = set()
        self.traits = Traits()
        self.finished: dict[Hashable, tuple[Any, Traits]] = {}
        self._under_way: dict[tuple[str, Hashable], typed.Routine | None] = {}
        self._depths = {"expressions": 0, "steps": 0}
        self._looks = _MOST_LOOKS
        self._parts = 0
        self._word_sets: dict[int, frozenset[str | int]] = {}
        self._lists: dict[str, tuple[Any, ...]] = {}

    @abstractmethod
    def expression(
        self, node: syntax.Expression, scope: Scope, expected: Type | None = None
    ) -> typed.Expression:
        """`expected` only helps to read bare words; it refuses nothing."""

    @abstractmethod
    def coerce(self, value: typed.Expression, wanted: Type) -> typed.Expression: ...

    @abstractmethod
    def body(self, statements: syntax.Body, scope: Scope) -> typed.Body: ...

    @abstractmethod
    def action(self, name: syntax.Name, with_effect: bool) -> Action | None: ...

    @abstractmethod
    def step(
        self, definition: Definition, arguments: list[typed.Expression], use: Span
    ) -> typed.Routine | None: ...

    @abstractmethod
    def moment(self, name: str, arguments: list[typed.Expression], use: Span) -> typed.Expression: ...

    @abstractmethod
    def card_value(self, use: Span) -> typed.Term | None: ...

    def value(self, node: syntax.Expression, scope: Scope, wanted: Type) -> typed.Expression:
        return self.coerce(self.expression(node, scope, wanted), wanted)

    def test(self, node: syntax.Expression, scope: Scope) -> typed.Expression:
        return self.value(node, scope, TRUTH)

    def operation(self, name: str, span: Span, type: Type, *operands: typed.Expression) -> typed.Expression:
        self.ruleset.operations.add(name)
        return typed.Operation(span, type, name, operands)

    def listed(self, name: str, items: Iterable[Any]) -> tuple[Any, ...]:
        """A constant list, made once however often it is named."""
        if name not in self._lists:
            self._lists[name] = tuple(items)
        return self._lists[name]

    def fail(self, code: Code, span: Span, message: str, hint: Remark = "", *about: str) -> typed.Expression:
        self.report.error(code, span, message, hint, about=about)
        return unknown(span)

    def no_such(
        self, what: str, name: str, span: Span, known: Iterable[str], hint: str = ""
    ) -> typed.Expression:
        if name in self.broken:
            return unknown(span)
        message = f'there is no {what} called "{name[:60]}"' if what else f'nothing is called "{name[:60]}"'
        if not isinstance(known, dict):
            known = list(islice(known, min(self._looks, _MOST_LOOKS // 10)))
            self._looks -= len(known)
        guess = did_you_mean(name, known)
        if not what and isinstance(guess, Suggestion):  # a value in a rule, where some words need quotes
            guess = replace(guess, needs_quotes=len(guess.meant) > 1 and not is_word(guess.meant))
        return self.fail(Code.UNKNOWN_NAME, span, message, guess or hint, name)

    def declare(self, what: str, name: str, span: Span) -> bool:
        """Enters a name that expressions can use. False, after a report, if it cannot be."""
        if name in self.declared:
            message = f'"{name}" is already the name of {self.declared[name][0]}'
            self.report.error(Code.DUPLICATE_NAME, span, message)
            return False
        self.declared[name] = what, span
        return self.is_name(name, span)

    def is_name(self, name: str, span: Span) -> bool:
        if is_word(name) and not name.isdigit() and name not in ("if", "not"):
            return True
        message = f'"{name[:60]}" cannot be a name'
        self.report.error(Code.BAD_VALUE, span, message, "use letters, digits and _")
        self.broken.add(name)
        return False

    def refuse_hiding(self, name: syntax.Name) -> None:
        if name.text in self.ruleset.variables:
            message = f'this would hide the variable "{name.text}", not change it'
            hint = f'use another name, and "set {name.text} to" that'
            self.report.error(Code.DUPLICATE_NAME, name.span, message, hint)

    def parsed_steps(self, definition: Definition) -> syntax.Body:
        if definition.parsed is None:
            definition.parsed = parse_steps(definition.text, self.report, self.steps)
        return cast(syntax.Body, definition.parsed)

    def reads_state(self, span: Span) -> None:
        self.traits.reads_state = self.traits.reads_state or span

    @contextmanager
    def watching(self) -> Iterator[Traits]:
        """The traits of what is checked inside, which do not count for what is outside."""
        outer, self.traits = self.traits, Traits()
        try:
            yield self.traits
        finally:
            self.traits = outer

    def settled(self, what: str, check: Callable[[], T]) -> T:
        """Checks something that must be known before play."""
        with self.watching() as traits:
            checked = check()
        if traits.reads_state:
            message = f"{what} is settled before play, so it cannot depend on the position"
            self.report.error(Code.WRONG_PLACE, traits.reads_state, message, "use only options and tables")
        return checked

    def undeciding(self, what: str, check: Callable[[], T]) -> T:
        """Checks steps that must not ask for a choice."""
        with self.watching() as traits:
            checked = check()
        if traits.decides:
            self.report.error(Code.WRONG_PLACE, traits.decides, f"{what} cannot ask for a choice")
        self._merge(replace(traits, decides=None), traits.decides)
        return checked

    def nested(self, what: str, span: Span, check: Callable[[], T]) -> T:
        """Checks one level deeper into expressions or steps, within the limit."""
        self.count_parts(1, span)
        self._depths[what] += 1
        try:
            self._reach(what, self._depths[what], span)
            return check()
        finally:
            self._depths[what] -= 1

    def count_parts(self, parts: int, span: Span) -> None:
        self._parts += parts
        if self._parts > MAX_CHECKED_PARTS:
            message = f"the rules have more than {MAX_CHECKED_PARTS:,} parts"
            hint = "a term or step counts again for each kind of value it is given"
            self.report.give_up(Code.LIMIT, span, message, hint)
        self.report.give_up_if_full()

    def count_words(self, value: typed.Expression) -> typed.Expression:
        """Joining two lists of words makes a third, which may be long."""
        words = (value.type.item if value.kind is Kind.LIST else value.type).words
        if len(words) > MAX_NESTING and id(words) not in self._word_sets:
            self._word_sets[id(words)] = words
            self.count_parts(len(words) // 10, value.span)
        return value

    def _reach(self, what: str, depth: int, span: Span) -> None:
        if depth > MAX_NESTING + 1:
            message = f"{what} are nested more than {MAX_NESTING} deep here, counting those that they use"
            self.report.give_up(Code.LIMIT, span, message)
        self.traits.heights[what] = max(self.traits.heights.get(what, 0), depth)

    def start_afresh(self) -> None:
        """For text that comes after the ruleset, perhaps after some that was given up half way."""
        self._parts, self._looks = 0, _MOST_LOOKS
        self._under_way.clear()

    def is_under_way(self, label: str) -> bool:
        return any(label == each for each, _ in self._under_way)

    def once(
        self, label: str, use: Span, check: Callable[[], T], variant: Hashable = None, routine: str = ""
    ) -> T | None:
        """Checks a named part at its first use. None, after a report, if it leads back to itself.

        With `routine`, it makes a routine of that name, and may lead back to itself by way of a depth.
        """
        key, path = (label, variant), [each for each, _ in self._under_way]
        if routine in self.depths:
            self.bounded.add(label)
        if label in path and not self._may_go_round(path, label, use):
            return None
        if path and self.depths:
            self.leads_to.setdefault(path[-1], {}).setdefault(label, use)
        if key in self._under_way:
            self.traits.leads_back_to |= {key}
            return cast(T, self._under_way[key])
        if key not in self.finished:
            self._check_first(key, check, typed.Routine(routine, use, (), ()) if routine else None)
        result: T
        result, traits = self.finished[label, variant]
        reached = {what: height + self._depths[what] for what, height in traits.heights.items()}
        self._merge(replace(traits, heights=reached), use)
        return result

    def _may_go_round(self, path: list[str], label: str, use: Span) -> bool:
        start = len(path) - 1 - path[::-1].index(label)
        are_routines = all(list(self._under_way.values())[start:])
        if are_routines and not self.bounded.isdisjoint(path[start:]):
            return True
        hint = 'if you mean it, say how deep under "depths"' * are_routines
        circle = " uses ".join([*path[start:][-6:], label])
        self.report.error(Code.RECURSION, use, f"{label} uses itself", hint, circle)
        return False

    def _check_first(
        self, key: tuple[str, Hashable], check: Callable[[], T], early: typed.Routine | None
    ) -> None:
        """`early` stands for the routine wherever it uses itself, and then becomes it."""
        self._under_way[key] = early
        with self.watching() as traits:
            checked: T | typed.Routine = check()
        del self._under_way[key]
        if early and isinstance(checked, typed.Routine):
            vars(early).update(vars(checked), depth=self.depths.get(early.name))
            checked = early
        for _, other in self.finished.values() if key in traits.leads_back_to else ():
            if key in other.leads_back_to:
                other.decides = other.decides or traits.decides
                other.leads_back_to |= traits.leads_back_to
        traits.heights = {what: height - self._depths[what] for what, height in traits.heights.items()}
        self.finished[key] = checked, traits

    def assumed_result(self) -> Type | None:
        """What the step that is being checked was taken to give, where it used itself."""
        early = next(reversed(self._under_way.values()))
        return early.gives if early else None

    def _merge(self, traits: Traits, use: Span | None) -> None:
        self.traits.reads_state = self.traits.reads_state or (
            traits.reads_state and (use or traits.reads_state)
        )
        self.traits.decides = self.traits.decides or (traits.decides and use)
        self.traits.leads_back_to |= traits.leads_back_to
        for what, depth in traits.heights.items():
            if use:
                self._reach(what, depth, use)

    def instance(
        self,
        what: str,
        definition: Definition,
        arguments: list[typed.Expression],
        use: Span,
        check: Callable[[tuple[typed.Local, ...]], T],
        is_routine: bool = False,
    ) -> T | None:
        """A term or a step, checked for the types of these arguments."""
        name = definition.name.text
        self.used.add((what, name))
        if len(arguments) != len(definition.parameters):
            wanted = counted(len(definition.parameters), "value")
            message = f'the {what} "{name}" takes {wanted}, not {len(arguments)}'
            self.report.error(Code.WRONG_COUNT, use, message, how_to_write(name, definition.parameters))
            return None
        for place, parameter in enumerate(definition.parameters):
            if parameter.text in ("seat", "player") and arguments[place].kind is Kind.NUMBER:
                arguments[place] = self.coerce(arguments[place], PLAYER)
        types = tuple(argument.type for argument in arguments)
        # What was written for numbers and words alike may make no sense when checked for just one of them.
        types = next((wider for wider in definition.instances if all(map(_covers, wider, types))), types)

        def check_anew() -> T | None:
            definition.instances.append(types)
            if len(definition.instances) > _MAX_INSTANCES:
                message = f'"{name}" is used with more than {_MAX_INSTANCES} different kinds of value'
                self.report.error(Code.LIMIT, definition.name.span, message)
                return None
            named = zip(definition.parameters, types, strict=True)
            parameters = tuple(typed.Local(each.text, type, named_at=each.span) for each, type in named)
            with self.report.noting(Code.WRONG_TYPE, where) if parameters else nullcontext():
                return check(parameters)

        def where() -> Related:
            given = zip(definition.parameters, types, strict=True)
            kinds = " and ".join(f"{parameter.text} is {type}" for parameter, type in given)
            return Related(f"where {use.source.name}:{use.line} uses it, {kinds}", use)

        return self.once(f'the {what} "{name}"', use, check_anew, types, name if is_routine else "")


def _covers(wider: Type, type: Type) -> bool:
    is_either = wider.kind is Kind.MIXED and type.kind in (Kind.WORD, Kind.NUMBER)
    return wider == type or (is_either and join(wider, type) == wider)


def kept_type(type: Type) -> Type:
    """For a name whose first value has this type, and which may go on to hold others."""
    if type.kind is Kind.NUMBER:  # one that starts as a table's key may go on to be any other
        return replace(type, closed=False, words=frozenset())
    if type.kind in WORDY and not type.closed:
        return replace(type, words=frozenset())
    return type.or_none() if type.kind in (Kind.CARD, Kind.ZONE, Kind.RULE) else type


def unknown(span: Span) -> typed.Expression:
    return typed.Constant(span, UNKNOWN, None)


def local_value(local: typed.Local, span: Span) -> typed.LocalValue:
    return typed.LocalValue(span, local.type, local)


def how_to_write(name: str, parameters: Iterable[syntax.Name]) -> str:
    """The hint for a use with the wrong number of values."""
    return f"write {name}({', '.join(each.text for each in parameters)})".removesuffix("()")


def quote(span: Span) -> str:
    """A short piece of the source, for a message."""
    words = " ".join(span.source.text[span.start : min(span.end, span.start + 200)].split())
    return f'"{words.strip(chr(34))}"' if len(words) <= 50 else f'"{words[:47]}..."'
