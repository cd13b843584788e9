"""The rules after checking: every name is resolved, every value typed, every conversion spelt out."""

from dataclasses import field
from typing import Any

from ..base.nodes import node
from ..base.source import Span
from .types import Kind, Type


@node
class Expression:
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


@node
class Constant(Expression):
    """A card is its place in the declaration order, a rule likewise, and a row its key."""

    value: Any


@node
class OptionValue(Expression):
    """An option's value."""

    name: str


@node
class LocalValue(Expression):
    """A local's value."""

    local: Local


@node
class StateValue(Expression):
    """A variable's value. With no key, a variable that has many gives the list of them."""

    name: str
    key: Expression | None


@node
class ZoneValue(Expression):
    """A zone. With no key, a family gives the list of its zones."""

    name: str
    key: Expression | None


@node
class Operation(Expression):
    """One of the compiler's primitives."""

    name: str
    operands: tuple[Expression, ...]


@node
class Binder:
    """A local that runs through those items of a list that pass a test."""

    local: Local
    source: Expression
    test: Expression | None = None


@node
class Comprehension(Expression):
    """The list of `item` over its binders; or, with `gather`, whether `any` or `all` are true."""

    item: Expression
    binders: tuple[Binder, ...]
    gather: str = ""


@node
class Row(Comprehension):
    """Of a family with two keys, all that share the first. The key of its item is a list of the two."""


@node
class Term:
    """A term as checked for one set of parameter types."""

    parameters: tuple[Local, ...]
    body: Expression


@node
class TermCall(Expression):
    """A term's value."""

    term: Term
    arguments: tuple[Expression, ...]


@node
class Can(Expression):
    """Whether an action allows a seat anything."""

    action: str
    seat: Expression


@node
class MatchingRule(Expression):
    """The first rule whose `when` holds."""


@node
class RuleField(Expression):
    """A rule's `compare`, `when`, or one of its values."""

    rule: Expression
    name: str


@node
class Placeholder:
    """A value in a sentence. A card's `style` may be "id" or "name"."""

    value: Expression
    layout: str = ""
    style: str = ""


@node
class Sentence(Expression):
    """Text with placeholders, which is worded for each reader."""

    parts: tuple[str | Placeholder, ...]


@node
class Statement:
    """Anything that is done."""

    span: Span


Body = tuple[Statement, ...]


@node
class Routine:
    """A step as checked for one set of parameter types, an action's effect, or a rule's changes."""

    name: str
    span: Span
    parameters: tuple[Local, ...]
    body: Body
    is_step: bool = False


@node
class Handle(Statement):
    """Something done with cards: `verb` is a method of the interpreter's card handling."""

    verb: str
    operands: tuple[Expression, ...]
    flags: dict[str, bool] = field(default_factory=dict)


@node
class Assign(Statement):
    """`set`, `add`, `subtract` and `let`."""

    target: LocalValue | StateValue
    value: Expression
    declares: bool = False


@node
class Reset(Statement):
    """`reset`"""

    target: StateValue


@node
class If(Statement):
    """`if` and `else`."""

    test: Expression
    body: Body
    otherwise: Body = ()


@node
class For(Statement):
    """`for`, and `repeat` so many times."""

    binder: Binder
    body: Body


@node
class While(Statement):
    """`while`, `repeat until` and `repeat`."""

    test: Expression
    body: Body


@node
class Leave(Statement):
    """Leaves a step, or with no name the innermost loop."""

    step: str | None


@node
class Run(Statement):
    """Does a step."""

    routine: Routine
    arguments: tuple[Expression, ...]


@node
class DoChanges(Statement):
    """`do rule.field`"""

    rule: Expression
    name: str


@node
class Choose(Statement):
    """A decision. If it is sealed, `who` is a list of players."""

    who: Expression
    whom: Expression | None
    actions: tuple[str, ...]
    if_able: bool
    sealed: bool


@node
class ChooseAgain(Statement):
    """`choose again`"""


@node
class Say(Statement):
    """Narration for a list of players."""

    text: Expression
    audience: Expression


@node
class End(Statement):
    """The end of the game."""

    reason: Expression
    winners: Expression
