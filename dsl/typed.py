"""The rules after checking: every name is resolved, every value typed, every conversion spelt out."""

from dataclasses import dataclass, field
from typing import Any

from .source import Span
from .types import Kind, Type


@dataclass(frozen=True, eq=False)
class Expression:
    """Anything that has a value."""

    span: Span
    type: Type

    @property
    def kind(self) -> Kind:
        return self.type.kind


@dataclass(frozen=True, eq=False)
class Local:
    """A parameter, a pick, a loop's item or a `let`."""

    name: str
    type: Type
    changeable: bool = False


@dataclass(frozen=True, eq=False)
class Constant(Expression):
    """A card is its place in the declaration order, a rule likewise, and a row its key."""

    value: Any


@dataclass(frozen=True, eq=False)
class OptionValue(Expression):
    """An option's value."""

    name: str


@dataclass(frozen=True, eq=False)
class LocalValue(Expression):
    """A local's value."""

    local: Local


@dataclass(frozen=True, eq=False)
class StateValue(Expression):
    """A variable's value. With no key, a variable that has many gives the list of them."""

    name: str
    key: Expression | None


@dataclass(frozen=True, eq=False)
class ZoneValue(Expression):
    """A zone. With no key, a family gives the list of its zones."""

    name: str
    key: Expression | None


@dataclass(frozen=True, eq=False)
class Operation(Expression):
    """One of the compiler's primitives."""

    name: str
    operands: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class Binder:
    """A local that runs through those items of a list that pass a test."""

    local: Local
    source: Expression
    test: Expression | None = None


@dataclass(frozen=True, eq=False)
class Comprehension(Expression):
    """The list of `item` over its binders; or, with `gather`, whether `any` or `all` are true."""

    item: Expression
    binders: tuple[Binder, ...]
    gather: str = ""


@dataclass(frozen=True, eq=False)
class Term:
    """A term as checked for one set of parameter types."""

    parameters: tuple[Local, ...]
    body: Expression


@dataclass(frozen=True, eq=False)
class TermCall(Expression):
    """A term's value."""

    term: Term
    arguments: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class Can(Expression):
    """Whether an action allows a seat anything."""

    action: str
    seat: Expression


@dataclass(frozen=True, eq=False)
class MatchingRule(Expression):
    """The first rule whose `when` holds."""


@dataclass(frozen=True, eq=False)
class RuleField(Expression):
    """A rule's `compare`, `when`, or one of its values."""

    rule: Expression
    name: str


@dataclass(frozen=True, eq=False)
class Placeholder:
    """A value in a sentence. A card's `style` may be "id" or "name"."""

    value: Expression
    layout: str = ""
    style: str = ""


@dataclass(frozen=True, eq=False)
class Sentence(Expression):
    """Text with placeholders, which is worded for each reader."""

    parts: tuple[str | Placeholder, ...]


@dataclass(frozen=True, eq=False)
class Statement:
    """Anything that is done."""

    span: Span


Body = tuple[Statement, ...]


@dataclass(frozen=True, eq=False)
class Routine:
    """A step as checked for one set of parameter types, an action's effect, or a rule's changes."""

    name: str
    span: Span
    parameters: tuple[Local, ...]
    body: Body
    is_step: bool = False


@dataclass(frozen=True, eq=False)
class Handle(Statement):
    """Something done with cards: `verb` is a method of the interpreter's card handling."""

    verb: str
    operands: tuple[Expression, ...]
    flags: dict[str, bool] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Assign(Statement):
    """`set`, `add`, `subtract` and `let`."""

    target: LocalValue | StateValue
    value: Expression
    declares: bool = False


@dataclass(frozen=True, eq=False)
class Reset(Statement):
    """`reset`"""

    target: StateValue


@dataclass(frozen=True, eq=False)
class If(Statement):
    """`if` and `else`."""

    test: Expression
    body: Body
    otherwise: Body = ()


@dataclass(frozen=True, eq=False)
class For(Statement):
    """`for`, and `repeat` so many times."""

    binder: Binder
    body: Body


@dataclass(frozen=True, eq=False)
class While(Statement):
    """`while`, `repeat until` and `repeat`."""

    test: Expression
    body: Body


@dataclass(frozen=True, eq=False)
class Leave(Statement):
    """Leaves a step, or with no name the innermost loop."""

    step: str | None


@dataclass(frozen=True, eq=False)
class Run(Statement):
    """Does a step."""

    routine: Routine
    arguments: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class DoChanges(Statement):
    """`do rule.field`"""

    rule: Expression
    name: str


@dataclass(frozen=True, eq=False)
class Choose(Statement):
    """A decision. If it is sealed, `who` is a list of players."""

    who: Expression
    whom: Expression | None
    actions: tuple[str, ...]
    if_able: bool
    sealed: bool


@dataclass(frozen=True, eq=False)
class ChooseAgain(Statement):
    """`choose again`"""


@dataclass(frozen=True, eq=False)
class Say(Statement):
    """Narration for a list of players."""

    text: Expression
    audience: Expression


@dataclass(frozen=True, eq=False)
class End(Statement):
    """The end of the game."""

    reason: Expression
    winners: Expression
