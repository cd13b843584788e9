"""The rules after checking: every name is resolved, every value typed, every conversion spelt out."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field
from typing import Any

from ..base.nodes import node
from ..base.source import Span
from .types import Kind, Type


@node
class _Expression:
    """Anything that has a value."""

    span: Span
    type: Type

    @property
    def kind(self) -> Kind:
        return self.type.kind


@node
class Local:
    """A parameter, a pick, a loop's item or a `let`."""

    name: str
    type: Type
    changeable: bool = False
    named_at: Span | None = None
    """Where the author gave it its name, unless the language did."""


@node
class Constant(_Expression):
    """A card is its place in the declaration order, a rule likewise, and a row its key."""

    value: Any


@node
class OptionValue(_Expression):
    """An option's value."""

    name: str


@node
class LocalValue(_Expression):
    """A local's value."""

    local: Local


@node
class StateValue(_Expression):
    """A variable's value. With no key, a variable that has many gives the list of them."""

    name: str
    key: Expression | None
    second_key: Expression | None = None


@node
class ZoneValue(_Expression):
    """A zone. With no key, a family gives the list of its zones."""

    name: str
    key: Expression | None
    second_key: Expression | None = None


@node
class Operation(_Expression):
    """One of `OPERATIONS` or `SHORTHANDS`."""

    name: str
    operands: tuple[Expression, ...]


@node
class Lookup(_Expression):
    """The cell at one key, or at two if `cells` is nested by the first. A key that has none is a fault."""

    cells: Mapping[Any, Any]
    keys: tuple[Expression, ...]


@node
class CardColumn(_Expression):
    """What a card has in a column."""

    name: str
    card: Expression


@node
class Binder:
    """A local that runs through those items of a list that pass a test."""

    local: Local
    source: Expression
    test: Expression | None = None


@node
class Comprehension(_Expression):
    """The list of `item` over its binders; or, with `gather`, whether `any` or `all` are true."""

    item: Expression
    binders: tuple[Binder, ...]
    gather: str = ""


@node
class Row(Comprehension):
    """Of a family with two keys, all that share the first. Its binder runs through the second."""


@node
class Ranked(_Expression):
    """One of `OPERATIONS`, given the binder's items, the `key` of each, and then `extra`."""

    name: str
    binder: Binder
    key: Expression
    extra: tuple[Expression, ...] = ()


@node
class Term:
    """A term as checked for one set of parameter types."""

    parameters: tuple[Local, ...]
    body: Expression


@node
class TermCall(_Expression):
    """A term's value."""

    term: Term
    arguments: tuple[Expression, ...]


@node
class Can(_Expression):
    """Whether an action allows a seat anything."""

    action: str
    seat: Expression
    arguments: tuple[Expression, ...] = ()


@node
class MatchingRule(_Expression):
    """The first rule whose `when` holds."""


@node
class RuleField(_Expression):
    """A rule's `compare`, `when`, or one of its values."""

    rule: Expression
    name: str


@node
class Placeholder:
    """A value in a sentence. A card's `style` may be "id" or "name"."""

    value: Expression
    layout: str = ""
    style: str = ""
    wording: str = ""
    """The noun that a number counts, or the conjunction of a list."""


@node
class Sentence(_Expression):
    """Text with placeholders, which is worded for each reader."""

    parts: tuple[str | Placeholder, ...]


Expression = (
    Constant
    | OptionValue
    | LocalValue
    | StateValue
    | ZoneValue
    | Operation
    | Lookup
    | CardColumn
    | Comprehension
    | Ranked
    | TermCall
    | Can
    | MatchingRule
    | RuleField
    | Sentence
)


@node
class _Statement:
    """Anything that is done."""

    span: Span


@node
class Depth:
    """How many times something may be under way at once."""

    span: Span
    most: int


@node
class Routine:
    """A step as checked for one set of parameter types, an action's effect, or a rule's changes."""

    name: str
    span: Span
    parameters: tuple[Local, ...]
    body: Body
    is_step: bool = False
    gives: Type | None = None
    depth: Depth | None = None


@node
class Handle(_Statement):
    """Something done with cards: `verb` is one of `VERBS`."""

    verb: str
    operands: tuple[Expression, ...]
    flags: dict[str, bool] = field(default_factory=dict)
    is_half_done: bool = False
    """Whether the next one finishes its statement, so that no `whenever` may come between them."""


@node
class Assign(_Statement):
    """`set`, `add`, `subtract` and `let`."""

    target: LocalValue | StateValue
    value: Expression
    declares: bool = False


@node
class Roll(_Statement):
    """Gives a new local one of the items by chance. With no audience, whoever sees the result is told."""

    name: str
    local: Local
    items: Expression
    audience: Expression | None


@node
class Reset(_Statement):
    """`reset`"""

    target: StateValue


@node
class If(_Statement):
    """`if` and `else`."""

    test: Expression
    body: Body
    otherwise: Body = ()


@node
class For(_Statement):
    """`for`, and `repeat` so many times."""

    binder: Binder
    body: Body


@node
class While(_Statement):
    """`while`, `repeat until` and `repeat`."""

    test: Expression
    body: Body


@node
class Leave(_Statement):
    """Leaves a step, or with no name the innermost loop."""

    step: str | None
    is_own: bool = False
    """Whether it names no step, but the action or the moment whose lines it stands in."""


@node
class Run(_Statement):
    """Does a step. `result` is a new local for what it gives."""

    routine: Routine
    arguments: tuple[Expression, ...]
    result: Local | None = None


@node
class Give(_Statement):
    """Ends a step with its result."""

    value: Expression


@node
class DoChanges(_Statement):
    """`do rule.field`"""

    rule: Expression
    name: str


@node
class Choose(_Statement):
    """A decision. If it is sealed, `who` is a list of players."""

    who: Expression
    whom: Expression | None
    actions: dict[str, tuple[Expression, ...]]
    """Each with its arguments."""
    if_able: bool
    sealed: bool
    acted: Local | None = None
    """For `may`, a new local that tells whether the seat did anything but pass."""


@node
class ChooseAgain(_Statement):
    """`choose again`"""


@node
class Say(_Statement):
    """Narration for a list of players."""

    text: Expression
    audience: Expression


@node
class End(_Statement):
    """The end of the game."""

    reason: Expression
    winners: Expression
    is_draw: bool = False


Statement = (
    Handle
    | Roll
    | Assign
    | Reset
    | If
    | For
    | While
    | Leave
    | Run
    | Give
    | DoChanges
    | Choose
    | ChooseAgain
    | Say
    | End
)
Body = tuple[Statement, ...]
