"""The rules as written: what the parser makes, before any name is looked up."""

from dataclasses import dataclass
from fractions import Fraction

from .source import Span


@dataclass(frozen=True)
class Expression:
    """Anything that has a value."""

    span: Span


@dataclass(frozen=True)
class Invalid(Expression):
    """Text whose mistake has been reported."""


@dataclass(frozen=True)
class Name(Expression):
    """A bare name or word."""

    text: str


@dataclass(frozen=True)
class Symbol(Expression):
    """A sign that the ruleset gives a meaning."""

    text: str


@dataclass(frozen=True)
class Quoted(Expression):
    """A word or a sentence with no placeholder."""

    text: str


@dataclass(frozen=True)
class Number(Expression):
    """A whole number or an exact decimal."""

    value: int | Fraction


@dataclass(frozen=True)
class Placeholder:
    """`{value:layout}` in a sentence."""

    value: Expression
    layout: str


@dataclass(frozen=True)
class Sentence(Expression):
    """Text with placeholders."""

    parts: tuple[str | Placeholder, ...]


@dataclass(frozen=True)
class AllCards(Expression):
    """`all cards`"""


@dataclass(frozen=True)
class ListOf(Expression):
    """`(a, b)`"""

    items: tuple[Expression, ...]


@dataclass(frozen=True)
class Prefixed(Expression):
    """A prefix and a symbol."""

    prefix: Symbol | Name
    symbol: Symbol | Name


@dataclass(frozen=True)
class Attribute(Expression):
    """`subject.name`"""

    subject: Expression
    name: Name


@dataclass(frozen=True)
class Index(Expression):
    """`subject[key]`"""

    subject: Expression
    key: Expression


@dataclass(frozen=True)
class Side(Expression):
    """`subject[column/]` is side 0, and `subject[/column]` side 1."""

    subject: Expression
    column: Expression
    side: int


@dataclass(frozen=True)
class Call(Expression):
    """`name(arguments)`"""

    name: Name
    arguments: tuple[Expression, ...]


@dataclass(frozen=True)
class Unary(Expression):
    """`not`, `-`, `!` or `empty`."""

    operator: str
    operand: Expression


@dataclass(frozen=True)
class Binary(Expression):
    """Two operands and the sign or keyword between them."""

    left: Expression
    operator: str
    right: Expression


@dataclass(frozen=True)
class Can(Expression):
    """`seat can action`"""

    seat: Expression
    action: Name


@dataclass(frozen=True)
class Conditional(Expression):
    """`if test then yes else no`"""

    test: Expression
    yes: Expression
    no: Expression


@dataclass(frozen=True)
class Binder:
    """`name in source where test`"""

    name: Name
    source: Expression
    test: Expression | None


@dataclass(frozen=True)
class Filter(Expression):
    """The items of a binder."""

    binder: Binder


@dataclass(frozen=True)
class Ranking(Expression):
    """The items of a binder, `by` a key."""

    binder: Binder
    key: Expression


@dataclass(frozen=True)
class Mapped(Expression):
    """`item for binder for binder`"""

    item: Expression
    binders: tuple[Binder, ...]


@dataclass(frozen=True)
class BestScore(Expression):
    """`highest score` or `lowest score`."""

    lowest: bool


@dataclass(frozen=True)
class Statement:
    """Anything that is done."""

    span: Span


Body = tuple[Statement, ...]


@dataclass(frozen=True)
class Command(Statement):
    """A simple statement: its name in the grammar, its operands in order, and the phrases that it has."""

    verb: str
    operands: tuple[Expression | None, ...]
    phrases: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Choose(Statement):
    """`who chooses actions for whom`, or `who choose actions at once`."""

    who: Expression
    actions: tuple[Name, ...]
    whom: Expression | None
    if_able: bool
    sealed: bool


@dataclass(frozen=True)
class If(Statement):
    """`else if` is an `If` alone in `otherwise`."""

    test: Expression
    body: Body
    otherwise: Body


@dataclass(frozen=True)
class For(Statement):
    """`for binder:`"""

    binder: Binder
    body: Body


@dataclass(frozen=True)
class Repeat(Statement):
    """So many `times`, while a `test` holds, or with neither for ever."""

    times: Expression | None
    test: Expression | None
    body: Body


@dataclass(frozen=True)
class TypeName:
    """A variable's type: names joined by `or`, or words after `one of`, inside so many `list of`."""

    names: tuple[Name | Symbol | Quoted, ...]
    are_words: bool = False
    lists: int = 0
