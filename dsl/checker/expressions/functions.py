"""The built-in functions."""

from collections.abc import Callable
from dataclasses import dataclass

from ...base.diagnostics import Code
from ...base.source import Text
from ...base.wording import counted
from ...model import typed
from ...model.types import (
    CARD,
    CARDS,
    DECIMAL,
    NUMBER,
    PLAYER,
    PLAYERS,
    TEAM,
    TRUTH,
    UNKNOWN,
    Kind,
    Type,
    list_of,
)
from ...syntax import tree as syntax
from ...syntax.parser import parse_expression
from ..context import Context, Scope, quote, unknown
from ..lints.zones_as_cards import warn_of_counting_zones, warn_of_testing_zones
from .coercion import as_cards, as_key, as_list, as_number, blanks_as_zero, checked_list, number_type, present
from .names import STEP_AS_VALUE, call_term, check_argument, needs_teams
from .notation import check_prefixed
from .rule_fields import check_suitable


def check_binder(cx: Context, node: syntax.Binder, scope: Scope) -> tuple[typed.Binder, Scope]:
    source = as_list(cx, cx.expression(node.source, scope))
    local = typed.Local(node.name.text, source.type.item, named_at=node.name.span)
    inner = scope.inner(local)
    return typed.Binder(local, source, cx.test(node.test, inner) if node.test else None), inner


def check_for(cx: Context, text: Text, scope: Scope) -> tuple[typed.Binder, Scope] | None:
    """The `for` of a panel or a measure. None after a report."""
    match parse_expression(text, cx.report):
        case syntax.Binary(_, syntax.Name() as name, "in", source):
            return check_binder(cx, syntax.Binder(name, source, None), scope)
        case syntax.Filter(_, written):
            return check_binder(cx, written, scope)
        case syntax.Invalid():
            return None
    cx.report.error(Code.SYNTAX, text.span, '"for" needs a name and a list', 'write "seat in players"')
    return None


@dataclass
class Ranking:
    """`x in xs by key`"""

    binder: typed.Binder
    key: typed.Expression

    @property
    def item(self) -> Type:
        return self.binder.local.type


@dataclass
class _Call:
    cx: Context
    node: syntax.Call
    scope: Scope

    @property
    def name(self) -> str:
        return self.node.name.text.lower()

    def has(self, place: int) -> bool:
        return place < len(self.node.arguments)

    def any(self, place: int) -> typed.Expression:
        return self.cx.expression(self.node.arguments[place], self.scope)

    def of(self, place: int, type: Type) -> typed.Expression:
        return self.cx.value(self.node.arguments[place], self.scope, type)

    def items(self, place: int = 0) -> typed.Expression:
        return as_list(self.cx, self.any(place))

    def make(self, name: str, type: Type, *operands: typed.Expression) -> typed.Expression:
        if any(operand.kind is Kind.UNKNOWN for operand in operands):
            return unknown(self.node.span)
        return self.cx.operation(name, self.node.span, type, *operands)

    def ranked(self, check_key: Callable[[typed.Expression], typed.Expression]) -> Ranking:
        return ranked(self.cx, self.node.arguments[0], self.scope, check_key)

    def rank(self, name: str, type: Type, ranking: Ranking, *extra: typed.Expression) -> typed.Expression:
        if any(part.kind is Kind.UNKNOWN for part in (ranking.binder.source, *extra)):
            return unknown(self.node.span)
        return typed.Ranked(self.node.span, type, name, ranking.binder, ranking.key, extra)


def ranked(
    cx: Context,
    node: syntax.Expression,
    scope: Scope,
    check_key: Callable[[typed.Expression], typed.Expression],
) -> Ranking:
    if not isinstance(node, syntax.Ranking):
        if cx.expression(node, scope).kind is not Kind.UNKNOWN:
            message = f"{quote(node.span)} does not say what to go by"
            cx.report.error(Code.WRONG_TYPE, node.span, message, 'write "card in PILE by card.COLUMN"')
        return Ranking(typed.Binder(typed.Local("item", UNKNOWN), unknown(node.span)), unknown(node.span))
    binder, inner = check_binder(cx, node.binder, scope)
    if isinstance(node.key, syntax.ListOf):
        # Each part of a key has an order of its own, so they need not be of one type.
        parts = [check_key(cx.expression(part, inner)) for part in node.key.items]
        key = check_key(cx.operation("list", node.key.span, list_of(DECIMAL), *parts))
    else:
        key = check_key(cx.expression(node.key, inner))
    return Ranking(binder, key)


def _count(call: _Call) -> typed.Expression:
    warn_of_counting_zones(call.cx, items := call.items())
    return call.make("count", NUMBER, items)


def _end(call: _Call) -> typed.Expression:
    end, items = "last" if call.name in ("top", "last") else "first", call.items()
    if call.has(1):
        return call.make(f"{end}_few", items.type, items, call.of(1, NUMBER))
    return _one_of(call, end, items.type.item, items)


def _one_of(call: _Call, name: str, item: Type, *operands: typed.Expression) -> typed.Expression:
    return _or_empty(call, item, call.make(name, item.or_none(), *operands))


def _or_empty(call: _Call, item: Type, found: typed.Expression) -> typed.Expression:
    """An item that may be missing. A list is never none, so a missing one is empty."""
    return call.make("or_empty", item, found) if item.kind is Kind.LIST else found


def _item(call: _Call) -> typed.Expression:
    items = call.items()
    return _one_of(call, "item", items.type.item, items, call.of(1, NUMBER))


def _position(call: _Call) -> typed.Expression:
    items = call.items(1)
    return call.make("position", NUMBER.or_none(), call.of(0, items.type.item.or_none()), items)


def _neighbours(call: _Call) -> typed.Expression:
    call.cx.reads_state(call.node.span)
    return call.make(call.name, CARDS, call.of(0, CARD))


def _cards_in(call: _Call) -> typed.Expression:
    return as_cards(call.cx, call.any(0))


def _flatten(call: _Call) -> typed.Expression:
    lists = call.items()
    if lists.type.item.kind is Kind.LIST:
        return call.make("flatten", lists.type.item, lists)
    return as_cards(call.cx, lists)


def _rearranged(call: _Call) -> typed.Expression:
    items = call.items()
    return call.make(call.name, items.type, items)


def _rest(call: _Call) -> typed.Expression:
    items = call.items()
    taken = call.cx.expression(call.node.arguments[1], call.scope, items.type)
    if taken.type.depth < items.type.depth and taken.kind is not Kind.ZONE:
        taken = call.make("single", list_of(taken.type.or_none(False)), taken)
    return call.make("rest", items.type, items, call.cx.coerce(taken, items.type))


def _sorted(call: _Call) -> typed.Expression:
    if isinstance(call.node.arguments[0], syntax.Ranking):
        ranking = call.ranked(lambda key: as_key(call.cx, key))
        return call.rank("sorted_by", list_of(ranking.item), ranking)
    numbers = call.of(0, list_of(DECIMAL))
    return call.make("sorted", numbers.type, numbers)


def _numbers_or_cards(call: _Call, value: typed.Expression) -> typed.Expression:
    if value.kind is Kind.CARD:
        value = as_cards(call.cx, value)
    items = as_list(call.cx, value)
    if items.type.is_cards and call.cx.card_value(items.span):
        return items
    if items.type.is_cards:
        message = f'the cards have no "value", so "{call.node.name.text}" cannot go by it'
        hint = 'give them one, or name a column, as in "card.COLUMN for card in PILE"'
        return call.cx.fail(Code.WRONG_TYPE, items.span, message, hint, "value")
    return call.cx.coerce(items, list_of(list_of(DECIMAL) if items.type.depth == 2 else DECIMAL))


def _sum(call: _Call) -> typed.Expression:
    items = _numbers_or_cards(call, blanks_as_zero(call.cx, call.any(0)))
    numbers = call.cx.coerce(items, list_of(DECIMAL))
    type = number_type(numbers.type.item)
    if items.type.is_cards and type == NUMBER:
        return call.make("sum_cards", type, items)
    return call.make("sum_exact" if type == DECIMAL else "sum", type, numbers)


def _product(call: _Call) -> typed.Expression:
    numbers = call.of(0, list_of(DECIMAL))
    return call.make("product", number_type(numbers.type.item), numbers)


def _extreme(call: _Call) -> typed.Expression:
    if call.has(1):
        numbers = [as_number(call.cx, call.any(place)) for place in range(len(call.node.arguments))]
        return call.make(f"{call.name}_of", number_type(*numbers), *numbers)
    items = _numbers_or_cards(call, call.any(0))
    by_worth = "dearest" if call.name == "max" else "cheapest"
    return _one_of(call, by_worth if items.type.is_cards else call.name, items.type.item, items)


def _quantifier(call: _Call) -> typed.Expression:
    value, span = call.items(), call.node.span
    if isinstance(value, typed.Comprehension) and isinstance(call.node.arguments[0], syntax.Filter):
        binder = value.binders[0]
        return typed.Comprehension(
            span, TRUTH, binder.test or value, (typed.Binder(binder.local, binder.source),), call.name
        )
    if isinstance(value, typed.Comprehension):
        return typed.Comprehension(span, TRUTH, call.cx.coerce(value.item, TRUTH), value.binders, call.name)
    if call.name == "any" and value.type.item.kind is not Kind.TRUTH:
        warn_of_testing_zones(call.cx, value)
        return call.make("nonempty", TRUTH, value)
    return call.make(call.name, TRUTH, call.cx.coerce(value, list_of(TRUTH)))


def _same(call: _Call) -> typed.Expression:
    return call.make("all_same", TRUTH, call.items())


def _consecutive(call: _Call) -> typed.Expression:
    return call.make("consecutive", TRUTH, call.of(0, list_of(NUMBER)))


def _best(call: _Call) -> typed.Expression:
    ranking = call.ranked(lambda key: as_key(call.cx, key))
    return _or_empty(call, ranking.item, call.rank(call.name, ranking.item.or_none(), ranking))


def _groups(call: _Call) -> typed.Expression:
    ranking = call.ranked(lambda key: key)
    return call.rank("groups", checked_list(call.cx, list_of(ranking.item), call.node.span), ranking)


def _runs(call: _Call) -> typed.Expression:
    ranking = call.ranked(lambda key: call.cx.coerce(key, NUMBER))
    type = checked_list(call.cx, list_of(ranking.item), call.node.span)
    return call.rank("runs", type, ranking, call.of(1, NUMBER))


def _best_split(call: _Call) -> typed.Expression:
    ranking = call.ranked(lambda key: as_number(call.cx, key))
    group = ranking.item
    if group.depth != 1 and group.kind not in (Kind.UNKNOWN, Kind.NOTHING):
        message = f"best_split chooses among lists, such as runs(...), not among {group.plural}"
        return call.cx.fail(Code.WRONG_TYPE, call.node.arguments[0].span, message)
    return call.rank("best_split", list_of(group), ranking)


def _arithmetic(call: _Call) -> typed.Expression:
    numbers = [as_number(call.cx, call.any(place)) for place in range(len(call.node.arguments))]
    return call.make(call.name, NUMBER if call.name.startswith("round") else number_type(*numbers), *numbers)


def _power(call: _Call) -> typed.Expression:
    base = as_number(call.cx, call.any(0))
    return call.make("power", number_type(base), base, call.of(1, NUMBER))


def _next_seat(call: _Call) -> typed.Expression:
    steps = call.of(1, NUMBER) if call.has(1) else typed.Constant(call.node.span, NUMBER, 1)
    return call.make(call.name, PLAYER, call.of(0, PLAYER), steps)


def _teamwork(call: _Call) -> typed.Expression:
    needs_teams(call.cx, call.node.name.span)
    takes, gives = {"team_of": (PLAYER, TEAM), "members": (TEAM, PLAYERS), "partner_of": (PLAYER, PLAYER)}[
        call.name
    ]
    return call.make(call.name, gives, present(call.cx, call.of(0, takes)))


def _suitable(call: _Call) -> typed.Expression:
    return check_suitable(call.cx, call.node, call.scope)


# Each function's checker, and its parameters as messages show them. Those after a "|" may be left out.
FUNCTIONS: dict[str, tuple[Callable[[_Call], typed.Expression], str]] = {
    "count": (_count, "list"),
    **dict.fromkeys(["top", "bottom", "first", "last"], (_end, "list|number")),
    **dict.fromkeys(["item", "row"], (_item, "list,number")),
    "position": (_position, "item,list"),
    **dict.fromkeys(["above", "below"], (_neighbours, "card")),
    "cards_in": (_cards_in, "zones"),
    "flatten": (_flatten, "lists"),
    **dict.fromkeys(["distinct", "backwards"], (_rearranged, "list")),
    "rest": (_rest, "list,taken"),
    "product": (_product, "numbers"),
    "sorted": (_sorted, "numbers"),
    **dict.fromkeys(["sum", "Sum"], (_sum, "list")),
    **dict.fromkeys(["max", "Max", "min", "Min"], (_extreme, "list|number,number,number")),
    **dict.fromkeys(["any", "all"], (_quantifier, "x in list where test")),
    "same": (_same, "list"),
    "consecutive": (_consecutive, "numbers"),
    **dict.fromkeys(["highest", "lowest"], (_best, "x in list by key")),
    "groups": (_groups, "x in list by key"),
    "runs": (_runs, "x in list by number,shortest"),
    "best_split": (_best_split, "group in groups by worth"),
    "power": (_power, "number,times"),
    "distance": (_arithmetic, "number,number"),
    **dict.fromkeys(["abs", "round_up", "round_down"], (_arithmetic, "number")),
    **dict.fromkeys(["left_of", "right_of"], (_next_seat, "seat|number")),
    **dict.fromkeys(["team_of", "partner_of"], (_teamwork, "seat")),
    "members": (_teamwork, "team"),
    "Suitable": (_suitable, "pile"),
}


def check_call(cx: Context, node: syntax.Call, scope: Scope) -> typed.Expression:
    name, arguments = node.name.text, node.arguments
    if name in cx.prefixes and len(arguments) == 1:
        match arguments[0]:
            case syntax.Name() | syntax.Symbol() as symbol if (
                symbol.text in cx.symbols or name not in cx.terms
            ):
                return check_prefixed(cx, node.name, symbol, node.span)
            case syntax.Unary(_, "!", syntax.Name() | syntax.Symbol() as symbol):
                return cx.expression(
                    syntax.Unary(node.span, "!", syntax.Prefixed(node.span, node.name, symbol)), scope
                )
    if name in cx.terms and (cx.terms[name].parameters or name not in FUNCTIONS):
        return call_term(
            cx, cx.terms[name], [check_argument(cx, each, scope) for each in arguments], node.span
        )
    if name not in FUNCTIONS:
        if name in cx.ruleset.zones or name in cx.ruleset.variables:
            return cx.fail(Code.SYNTAX, node.span, f'"{name}" takes square brackets', f"write {name}[...]")
        hint = STEP_AS_VALUE if name in cx.steps else ""
        hint = 'write "count"' if name in ("len", "length", "size", "number_of") else hint
        if name.lower() in ("random", "rand", "randint", "randbetween", "roll", "die", "dice"):
            hint = 'chance is a line of its own: write "roll die from 1 to 6", and then use "die"'
            return cx.no_such("term or function", name, node.name.span, [], hint)
        return cx.no_such(
            "term or function", name, node.name.span, [*cx.terms, *FUNCTIONS, *cx.prefixes], hint
        )
    check, form = FUNCTIONS[name]
    needed = form.partition("|")[0].split(",")
    if not len(needed) <= len(arguments) <= form.replace("|", ",").count(",") + 1:
        message = f'"{name}" cannot take {counted(len(arguments), "value")}'
        return cx.fail(Code.WRONG_COUNT, node.span, message, f"write {name}({', '.join(needed)})")
    return check(_Call(cx, node, scope))
