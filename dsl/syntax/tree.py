"""The rules as written: what the parser makes, before any name is looked up."""

from __future__ import annotations

from fractions import Fraction
from typing import Literal

from ..base.nodes import node
from ..base.source import Span


@node
class Placed:
    """An expression or a statement."""

    span: Span


@node
class Invalid(Placed):
    """Text whose mistake has been reported."""


@node
class Name(Placed):
    """A bare name or word."""

    text: str


@node
class Symbol(Placed):
    """A sign that the ruleset gives a meaning."""

    text: str


@node
class Quoted(Placed):
    """A word or a sentence with no placeholder."""

    text: str


@node
class Number(Placed):
    """A whole number or an exact decimal."""

    value: int | Fraction


@node
class Placeholder:
    """`{value:layout}` in a sentence."""

    value: Expression
    layout: str
    wording: str


@node
class Sentence(Placed):
    """Text with placeholders."""

    parts: tuple[str | Placeholder, ...]


@node
class AllCards(Placed):
    """`all cards`"""


@node
class ListOf(Placed):
    """`(a, b)`"""

    items: tuple[Expression, ...]


@node
class Prefixed(Placed):
    """A prefix and a symbol."""

    prefix: Symbol | Name
    symbol: Symbol | Name


@node
class Attribute(Placed):
    """`subject.name`"""

    subject: Expression
    name: Name


@node
class Moment(Placed):
    """`subject.name(arguments)`"""

    subject: Expression
    name: Name
    arguments: tuple[Expression, ...]


@node
class Index(Placed):
    """`subject[key]`"""

    subject: Expression
    key: Expression


@node
class Side(Placed):
    """`subject[column/]` is side 0, and `subject[/column]` side 1."""

    subject: Expression
    column: Expression
    side: int


@node
class Call(Placed):
    """`name(arguments)`"""

    name: Name
    arguments: tuple[Expression, ...]


@node
class Unary(Placed):
    """One operand and the sign or keyword beside it."""

    operator: Literal["not", "-", "!", "empty"]
    operand: Expression


@node
class Binary(Placed):
    """Two operands and the sign or keyword between them."""

    left: Expression
    operator: (
        Literal["and", "or", "=", "!=", "<", "<=", ">", ">=", "in", "to", "of", "with", "after"]
        | Literal["+", "-", "*", "/", "mod", "or more of"]
    )
    right: Expression


@node
class Stride(Placed):
    """`low to high counting by stride`"""

    low: Expression
    high: Expression
    stride: Expression


@node
class Offer:
    """An action's name, with any arguments."""

    span: Span
    name: Name
    arguments: tuple[Expression, ...]


@node
class Can(Placed):
    """`seat can action`"""

    seat: Expression
    action: Offer


@node
class Conditional(Placed):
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
class Filter(Placed):
    """The items of a binder."""

    binder: Binder


@node
class Ranking(Placed):
    """The items of a binder, `by` a key."""

    binder: Binder
    key: Expression


@node
class Mapped(Placed):
    """`item for binder for binder`"""

    item: Expression
    binders: tuple[Binder, ...]


@node
class BestScore(Placed):
    """`highest score` or `lowest score`."""

    lowest: bool


@node
class InvalidLine(Placed):
    """A line whose mistake has been reported, and the name that it tries to `let`."""

    declared: str | None


@node
class Move(Placed):
    """`cards ⇒ target face up at the bottom under count`"""

    cards: Expression
    target: Expression
    face_up: bool = False
    at_bottom: bool = False
    under: Expression | None = None


@node
class Deal(Placed):
    """`deal count from source to targets, packet at a time, starting with first, face up`"""

    count: Expression | None
    source: Expression
    targets: Expression
    packet: Expression | None = None
    first: Expression | None = None
    face_up: bool = False


@node
class Shuffle(Placed):
    """`shuffle zone with reversals`"""

    zone: Expression
    reversals: bool | None


@node
class Sort(Placed):
    """`sort ranking`"""

    ranking: Expression


@node
class TurnOver(Placed):
    """`turn zone over`"""

    zone: Expression


@node
class Swap(Placed):
    """`swap one with other`"""

    one: Expression
    other: Expression


@node
class Show(Placed):
    """`show what to audience only`"""

    what: Expression
    audience: Expression | None
    only: bool | None


@node
class Hide(Placed):
    """`hide what`"""

    what: Expression


@node
class Run(Placed):
    """A step's name, with any arguments."""

    step: Expression


@node
class Do(Placed):
    """`do changes`"""

    changes: Expression


@node
class Assign(Placed):
    """`set target to value`"""

    target: Expression
    value: Expression


@node
class Adjust(Placed):
    """`add amount to target`, or `subtract amount from target`."""

    sign: Literal["+", "-"]
    amount: Expression
    target: Expression


@node
class Reset(Placed):
    """`reset targets`"""

    targets: tuple[Expression, ...]


@node
class Let(Placed):
    """`let name be value`"""

    name: Name
    value: Expression


@node
class Roll(Placed):
    """`roll target from items, 3 times, seen by audience`"""

    target: Expression
    items: Expression
    times: Expression | None
    audience: Expression | None


@node
class Leave(Placed):
    """`leave step`, or `leave loop`."""

    step: Name


@node
class Say(Placed):
    """`say text to audience`"""

    text: Expression
    audience: Expression | None


@node
class End(Placed):
    """`end reason won by winners`, or with none, `end reason in a draw`"""

    reason: Expression
    winners: Expression | BestScore | None = None


@node
class ChooseAgain(Placed):
    """`choose again`"""


@node
class Choose(Placed):
    """`who chooses actions for whom`, or `who choose actions at once`."""

    who: Expression
    actions: tuple[Offer, ...]
    whom: Expression | None
    if_able: bool
    sealed: bool


@node
class May(Choose):
    """`who may actions`. In `first who of seats may actions`, `among` goes through the seats."""

    among: Binder | None = None


@node
class Give(Placed):
    """`give value`"""

    value: Expression


@node
class If(Placed):
    """`else if` is an `If` alone in `otherwise`."""

    test: Expression
    body: Body = ()
    otherwise: Body = ()


@node
class Else(Placed):
    """The head of an `else` or `else if`, until its lines are joined to their `if`."""

    branch: If | None = None


@node
class For(Placed):
    """`for binder at once:`"""

    binder: Binder
    body: Body = ()
    at_once: bool = False


@node
class Repeat(Placed):
    """So many `times`, while a `test` holds, or with neither for ever."""

    times: Expression | None
    test: Expression | None = None
    body: Body = ()


@node
class TypeName:
    """A variable's type: names joined by `or`, or words after `one of`, inside so many `list of`."""

    names: tuple[Name | Symbol | Quoted, ...]
    are_words: bool = False
    lists: int = 0


_Atom = Invalid | Name | Symbol | Quoted | Number | Sentence | AllCards | ListOf | Prefixed | Call
_Suffixed = Attribute | Moment | Index | Side
Expression = _Atom | _Suffixed | Unary | Binary | Stride | Can | May | Conditional | Filter | Ranking | Mapped

CardStatement = Move | Deal | Shuffle | Sort | TurnOver | Show | Hide
_Flow = If | For | Repeat | Run | Do | Leave | Choose | ChooseAgain | Give | End
Statement = (
    InvalidLine | Unary | Binary | CardStatement | Swap | _Flow | Assign | Adjust | Reset | Let | Roll | Say
)
Body = tuple[Statement, ...]
