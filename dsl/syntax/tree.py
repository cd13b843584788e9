"""The rules as written: what the parser makes, before any name is looked up."""

from fractions import Fraction

from ..base.nodes import node
from ..base.source import Span


@node
class Expression:
    """Anything that has a value."""

    span: Span


@node
class Invalid(Expression):
    """Text whose mistake has been reported."""


@node
class Name(Expression):
    """A bare name or word."""

    text: str


@node
class Symbol(Expression):
    """A sign that the ruleset gives a meaning."""

    text: str


@node
class Quoted(Expression):
    """A word or a sentence with no placeholder."""

    text: str


@node
class Number(Expression):
    """A whole number or an exact decimal."""

    value: int | Fraction


@node
class Placeholder:
    """`{value:layout}` in a sentence."""

    value: Expression
    layout: str


@node
class Sentence(Expression):
    """Text with placeholders."""

    parts: tuple[str | Placeholder, ...]


@node
class AllCards(Expression):
    """`all cards`"""


@node
class ListOf(Expression):
    """`(a, b)`"""

    items: tuple[Expression, ...]


@node
class Prefixed(Expression):
    """A prefix and a symbol."""

    prefix: Symbol | Name
    symbol: Symbol | Name


@node
class Attribute(Expression):
    """`subject.name`"""

    subject: Expression
    name: Name


@node
class Index(Expression):
    """`subject[key]`"""

    subject: Expression
    key: Expression


@node
class Side(Expression):
    """`subject[column/]` is side 0, and `subject[/column]` side 1."""

    subject: Expression
    column: Expression
    side: int


@node
class Call(Expression):
    """`name(arguments)`"""

    name: Name
    arguments: tuple[Expression, ...]


@node
class Unary(Expression):
    """`not`, `-`, `!` or `empty`."""

    operator: str
    operand: Expression


@node
class Binary(Expression):
    """Two operands and the sign or keyword between them."""

    left: Expression
    operator: str
    right: Expression


@node
class Can(Expression):
    """`seat can action`"""

    seat: Expression
    action: Name


@node
class Conditional(Expression):
    """`if test then yes else no`"""

    test: Expression
    yes: Expression
    no: Expression


@node
class Binder:
    """`name in source where test`"""

    name: Name
    source: Expression
    test: Expression | None


@node
class Filter(Expression):
    """The items of a binder."""

    binder: Binder


@node
class Ranking(Expression):
    """The items of a binder, `by` a key."""

    binder: Binder
    key: Expression


@node
class Mapped(Expression):
    """`item for binder for binder`"""

    item: Expression
    binders: tuple[Binder, ...]


@node
class BestScore(Expression):
    """`highest score` or `lowest score`."""

    lowest: bool


@node
class Statement:
    """Anything that is done."""

    span: Span


Body = tuple[Statement, ...]


@node
class Command(Statement):
    """A simple statement: its name in the grammar, its operands in order, and the phrases that it has."""

    verb: str
    operands: tuple[Expression | None, ...]
    phrases: frozenset[str] = frozenset()


@node
class Choose(Statement):
    """`who chooses actions for whom`, or `who choose actions at once`."""

    who: Expression
    actions: tuple[Name, ...]
    whom: Expression | None
    if_able: bool
    sealed: bool


@node
class If(Statement):
    """`else if` is an `If` alone in `otherwise`."""

    test: Expression
    body: Body
    otherwise: Body


@node
class For(Statement):
    """`for binder:`"""

    binder: Binder
    body: Body


@node
class Repeat(Statement):
    """So many `times`, while a `test` holds, or with neither for ever."""

    times: Expression | None
    test: Expression | None
    body: Body


@node
class TypeName:
    """A variable's type: names joined by `or`, or words after `one of`, inside so many `list of`."""

    names: tuple[Name | Symbol | Quoted, ...]
    are_words: bool = False
    lists: int = 0
