"""The intermediate representation. Every test for none, every copy and every payment of fuel is spelt out.

An expression changes nothing, though it may fail and may burn fuel. A value is none, a number, a truth, a
word, or a tuple of values; a card, a zone, a seat and a rule are numbers.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, assert_never

from ...dsl.base.diagnostics import Code
from ...dsl.base.nodes import node
from ...dsl.base.source import Span
from ...dsl.model import typed
from ...dsl.model.ruleset import Action
from .shapes import Shape


class Site(NamedTuple):
    """Where something that can fail was written."""

    span: Span
    suspect: Span | None = None
    """The operand that may be none, or may have no entry."""
    used_at: tuple[Span, ...] = ()
    """The uses of the terms in place of which it was written out, innermost first."""


class Unset:
    """The value of a `Once` that has not been worked out."""


@node
class Local:
    """A value that lives no longer than one call of its function."""

    name: str
    shape: Shape


class Facts(NamedTuple):
    """What the passes ask of an expression, or of a call of a function."""

    inputs: frozenset[Local | int] = frozenset()
    """The locals that it is given, and the single slots that it reads."""
    reads: frozenset[str] = frozenset()
    """The variables that it depends on, and CARDS."""
    opaque: bool = False
    """Whether it depends on more than `inputs`, or does something."""
    pays: bool = False
    cost: int = 0
    """The ticks that it takes, apart from those that it pays for itself."""
    size: int = 1
    depth: int = 0


CARDS, ORIGINS = "the cards", "their origins"
"""In `reads`: where cards lie and how, and whose zone they last left."""


@node
class _Expression:
    shape: Shape

    def __post_init__(self) -> None:
        self.facts: Facts | None = None
        """Filled in when they are first asked for."""


@node
class Const(_Expression):
    """A value that is known beforehand."""

    value: Any


@node
class Get(_Expression):
    """A local's value."""

    local: Local


@node
class Load(_Expression):
    """The value in a slot of the state; or with `count`, the list of so many from there on."""

    slot: "Expression"
    variable: str | None = None
    count: int | None = None


@node
class Apply(_Expression):
    """One of OPERATIONS."""

    name: str
    operands: tuple["Expression", ...]
    site: Site


@node
class Need(_Expression):
    """A value, which is a fault if it is none."""

    value: "Expression"
    site: Site


@node
class Lookup(_Expression):
    """A table's entry, which is a fault if there is none."""

    table: Mapping[Any, Any]
    key: "Expression"
    site: Site


@node
class If(_Expression):
    """One of two values. Here and in every other test, none counts as false."""

    test: "Expression"
    yes: "Expression"
    no: "Expression"


@node
class Let(_Expression):
    """A value under a name, for use in `body`."""

    local: Local
    value: "Expression"
    body: "Expression"


@node
class Collect(_Expression):
    """The list of `item` for those `items` that pass the test. With `splices`, each is a list to join."""

    local: Local
    items: "Expression"
    test: "Expression | None"
    item: "Expression"
    site: Site
    splices: bool = False


@node
class Exists(_Expression):
    """Whether one of the items passes the test. It stops at the first that does."""

    local: Local
    items: "Expression"
    test: "Expression"
    site: Site


@node
class Call(_Expression):
    """A function's result. A step is called only as the whole value of a `Set`."""

    function: "Function"
    arguments: tuple["Expression", ...]
    site: Site


@node
class Memo(_Expression):
    """A value that depends on its keys alone and burns no fuel, so that a back end may remember it."""

    keys: tuple["Expression", ...]
    sizes: tuple[int, ...]
    """How many values each key can have."""
    value: "Expression"


@node
class Once(_Expression):
    """A value that is worked out only if `local` is still Unset, and is then kept there."""

    local: Local
    value: "Expression"


@node
class Paid(_Expression):
    """A value, after paying for it."""

    ticks: int
    value: "Expression"
    site: Site


@node
class Sentence(_Expression):
    """A quiet game leaves out its values. A loud one works them out on fuel that is not the rules'."""

    sentence: typed.Sentence
    values: tuple["Expression", ...]


@node
class Later(_Expression):
    """In a `Tell`, a call of a function that is lowered only once a loud game comes to it."""

    function: Callable[[], "Function"]
    arguments: tuple["Expression", ...]
    site: Site


Expression = (
    Const | Get | Load | Apply | Need | Lookup | If | Let | Collect | Exists | Call | Memo | Once | Paid
    | Sentence | Later
)  # fmt: skip


@node
class Set:
    """Gives a local a value."""

    local: Local
    value: Expression


@node
class Store:
    """Puts a value into a slot of the state, or into `count` slots from there on."""

    slot: Expression
    value: Expression
    count: int = 1


@node
class Handle:
    """One of VERBS, with the flags that are on."""

    verb: str
    operands: tuple[Expression, ...]
    flags: tuple[str, ...]
    cost: int
    site: Site


@node
class Branch:
    """`if` and `else`."""

    test: Expression
    yes: "Body"
    no: "Body" = ()


@node
class Loop:
    """Goes round until a `Break` or a `Return`."""

    body: "Body"
    site: Site


@node
class Break:
    """Leaves the innermost loop."""


@node
class Return:
    """Leaves the function."""

    value: Expression


@node
class Pay:
    """Burns fuel, which is a fault if there is too little."""

    ticks: int
    site: Site


@node
class Fail:
    """A fault."""

    code: Code
    message: str
    site: Site


@node
class Tell:
    """In a loud game, calls a method of the trace with `given` and the operands, on fuel of its own."""

    method: str
    given: tuple[Any, ...]
    operands: tuple[Expression, ...]
    cost: int
    """What the rules pay in any game, so that the events of a loud one are bounded too."""
    site: Site
    only_in_play: bool = False
    """Whether it is left untold at a decision, when working out what is legal may come here too."""


@node
class Reach:
    """Notes that play has come to this one of the program's places."""

    place: int


class Arm(NamedTuple):
    """One action of a decision, and what follows once `pick` is one of those that `offer` lists."""

    action: Action
    offer: "Function"
    pick: Local
    body: "Body"


@node
class Ask:
    """A decision. Flattening leaves none."""

    span: Span
    sealed: bool
    arms: tuple[Arm, ...]


Statement = Set | Store | Handle | Branch | Loop | Break | Return | Pay | Fail | Tell | Reach | Ask
Body = tuple[Statement, ...]


@node
class Function:
    """Every way through its body ends in a `Return`."""

    name: str
    parameters: tuple[Local, ...]
    body: Body
    shape: Shape
    facts: Facts = Facts()
    is_flat: bool = False
    """Whether it must become blocks: it may stop for a decision, or is too much for one function."""
    reentry: Site | None = None
    """If it may be called while it is under way, where it was written. Then it is flat."""


def parts(expression: Expression) -> tuple[Expression, ...]:
    match expression:
        case Const() | Get():
            return ()
        case Apply():
            return expression.operands
        case Load():
            return (expression.slot,)
        case Need() | Once() | Paid():
            return (expression.value,)
        case If():
            return expression.test, expression.yes, expression.no
        case Lookup():
            return (expression.key,)
        case Let():
            return expression.value, expression.body
        case Collect():
            return expression.items, expression.item, *filter(None, [expression.test])
        case Exists():
            return expression.items, expression.test
        case Call() | Later():
            return expression.arguments
        case Memo():
            return expression.value, *expression.keys
        case Sentence():
            return expression.values
    assert_never(expression)


def expressions(whole: Expression) -> list[Expression]:
    """It and all its parts, at any depth."""
    found = [whole]
    for expression in found:
        found += parts(expression)
    return found


def with_parts(old: Expression, new: list[Expression]) -> Expression:
    """The same expression of other parts, which are in the order of `parts`."""
    if tuple(new) == parts(old):
        return old
    match old:
        case Const() | Get():
            return old
        case Apply():
            return Apply(old.shape, old.name, tuple(new), old.site)
        case Load():
            return Load(old.shape, new[0], old.variable, old.count)
        case Need():
            return Need(old.shape, new[0], old.site)
        case Once():
            return Once(old.shape, old.local, new[0])
        case Paid():
            return Paid(old.shape, old.ticks, new[0], old.site)
        case If():
            return If(old.shape, *new)
        case Lookup():
            return Lookup(old.shape, old.table, new[0], old.site)
        case Let():
            return Let(old.shape, old.local, *new)
        case Collect():
            test = new[2] if old.test else None
            return Collect(old.shape, old.local, new[0], test, new[1], old.site, old.splices)
        case Exists():
            return Exists(old.shape, old.local, new[0], new[1], old.site)
        case Call():
            return Call(old.shape, old.function, tuple(new), old.site)
        case Later():
            return Later(old.shape, old.function, tuple(new), old.site)
        case Memo():
            return Memo(old.shape, tuple(new[1:]), old.sizes, new[0])
        case Sentence():
            return Sentence(old.shape, old.sentence, tuple(new))
    assert_never(old)


def operands(statement: Statement) -> tuple[Expression, ...]:
    """The expressions of the statement itself, and not of those within it."""
    match statement:
        case Set() | Return():
            return (statement.value,)
        case Store():
            return statement.slot, statement.value
        case Handle() | Tell():
            return statement.operands
        case Branch():
            return (statement.test,)
        case Loop() | Break() | Pay() | Fail() | Reach() | Ask():
            return ()
    assert_never(statement)


def bodies(statement: Statement) -> tuple[Body, ...]:
    match statement:
        case Branch():
            return statement.yes, statement.no
        case Loop():
            return (statement.body,)
        case Ask():
            return tuple(arm.body for arm in statement.arms)
        case Set() | Store() | Handle() | Break() | Return() | Pay() | Fail() | Tell() | Reach():
            return ()
    assert_never(statement)


def rewritten(
    old: Statement, value: Callable[[Expression], Expression], body: Callable[[Body], Body]
) -> Statement:
    """The same statement, with each of its operands and bodies changed by these."""
    match old:
        case Set():
            return Set(old.local, value(old.value))
        case Return():
            return Return(value(old.value))
        case Store():
            return Store(value(old.slot), value(old.value), old.count)
        case Handle():
            return Handle(old.verb, tuple(map(value, old.operands)), old.flags, old.cost, old.site)
        case Tell():
            return Tell(
                old.method, old.given, tuple(map(value, old.operands)), old.cost, old.site, old.only_in_play
            )
        case Branch():
            return Branch(value(old.test), body(old.yes), body(old.no))
        case Loop():
            return Loop(body(old.body), old.site)
        case Ask():
            return Ask(old.span, old.sealed, tuple(arm._replace(body=body(arm.body)) for arm in old.arms))
        case Break() | Pay() | Fail() | Reach():
            return old
    assert_never(old)


def statements(body: Body) -> list[Statement]:
    """All of them, at any depth."""
    found = list(body)
    for statement in found:
        for inner in bodies(statement):
            found += inner
    return found
