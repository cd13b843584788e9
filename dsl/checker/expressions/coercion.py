"""Where one type may stand for another, and what that takes."""

from collections.abc import Sequence
from dataclasses import replace

from ...base.diagnostics import Code, did_you_mean
from ...base.source import Span
from ...model import typed
from ...model.types import (
    CARD,
    CARDS,
    DECIMAL,
    NONE,
    NOTHING,
    NUMBER,
    NUMERIC,
    PLAYER,
    PLAYERS,
    TRUTH,
    UNKNOWN,
    WORDY,
    Kind,
    Type,
    join,
    list_of,
    lists_numbers,
)
from ..context import Context, local_value, quote, unknown
from ..lints.cell_words import note_meeting
from ..tables import blame_odd_cell

_HINTS = {
    (Kind.ZONE, Kind.CARD): "use top(...) for one card",
    (Kind.LIST, Kind.CARD): "use top(...) or first(...) for one",
    (Kind.ZONE, Kind.DECIMAL): "use count(...), Sum(...) or Max(...)",
    (Kind.ZONE, Kind.NUMBER): "use count(...), Sum(...) or Max(...)",
    (Kind.LIST, Kind.DECIMAL): "say which one in [ ], or use count(...), sum(...) or max(...)",
    (Kind.LIST, Kind.NUMBER): "say which one in [ ], or use count(...), sum(...) or max(...)",
    (Kind.LIST, Kind.ZONE): "say which one in [ ]",
    (Kind.LIST, Kind.TRUTH): 'use any(...), or "is not empty"',
    (Kind.ZONE, Kind.TRUTH): 'write "is empty" or "is not empty"',
    (Kind.CARD, Kind.TRUTH): 'compare it, as in "!= none"',
    (Kind.NUMBER, Kind.TRUTH): 'compare it, as in "> 0"',
    (Kind.CARD, Kind.DECIMAL): 'use one of its columns, or give the cards a "value"',
    (Kind.CARD, Kind.NUMBER): 'use one of its columns, or give the cards a "value"',
    (Kind.PAIR, Kind.DECIMAL): "take one side: [column/] or [/column]",
}


def coerce(cx: Context, value: typed.Expression, wanted: Type) -> typed.Expression:
    converted = convert(cx, value, wanted)
    if converted is not None:
        return converted
    if (wanted.element or wanted).kind in (Kind.NUMBER, Kind.DECIMAL) and blame_odd_cell(cx, value):
        return unknown(value.span)
    name = "a number" if wanted.kind is Kind.DECIMAL else str(wanted)
    message = f"{quote(value.span)} is {value.type}, but {name} is needed here"
    if wanted.innermost.kind is Kind.CARD and names_kinds(cx, value):
        kind = min(map(str, value.type.innermost.words))
        hint = f"no one of alike copies has a name: write first(card in PILE where card = {kind})"
        return cx.fail(Code.WRONG_TYPE, value.span, message, hint)
    return cx.fail(Code.WRONG_TYPE, value.span, message, _HINTS.get((value.kind, wanted.kind), ""))


def convert(cx: Context, value: typed.Expression, wanted: Type) -> typed.Expression | None:
    """`value` as the wanted kind, or None. What only play can tell is tested in play."""
    have, want, span = value.kind, wanted.kind, value.span
    if (have, want) == (Kind.NOTHING, Kind.LIST):
        return as_list(cx, value)
    if Kind.UNKNOWN in (have, want) or Kind.NOTHING in (have, want):
        return value
    if have is Kind.NONE:
        return value if wanted.optional else None
    if want is Kind.LIST:
        return _convert_to_list(cx, value, wanted)
    if want in WORDY or (want is Kind.NUMBER and wanted.closed):
        return _convert_to_word(cx, value, wanted)
    if have is want or (have, want) == (Kind.WORD, Kind.TEXT):
        return value
    if want in (Kind.NUMBER, Kind.DECIMAL):
        number = _convert_to_number(cx, value)
        if number and number.kind is Kind.DECIMAL and want is Kind.NUMBER:
            return None if isinstance(number, typed.Constant) else cx.operation("whole", span, NUMBER, number)
        return number
    if (have, want) == (Kind.PLAYER, Kind.TEAM):
        return cx.operation("team_of", span, wanted.or_none(False), value)
    if have is Kind.NUMBER and want in (Kind.PLAYER, Kind.TEAM):
        most = cx.ruleset.player_counts[-1] if want is Kind.PLAYER else cx.ruleset.most_teams
        if isinstance(value, typed.Constant) and not 1 <= value.value <= most:
            message = f"there is no {want} {value.value}"
            return cx.fail(Code.BAD_VALUE, span, message, f"they go from 1 to {most}")
        return cx.operation(f"as_{want}", span, wanted.or_none(value.type.optional), value)
    return None


def _convert_to_number(cx: Context, value: typed.Expression) -> typed.Expression | None:
    if value.kind in NUMERIC:
        return value
    if value.kind is Kind.MIXED and not lists_numbers(value.type):
        return cx.operation("as_number", value.span, NUMBER, value)
    if value.kind is Kind.CARD and (term := cx.card_value(value.span)):
        return cx.operation("worth", value.span, term.body.type.or_none(False), value)
    return None


def _convert_to_word(cx: Context, value: typed.Expression, wanted: Type) -> typed.Expression | None:
    if value.kind is Kind.CARD and value.type.words:
        value = ids_of(cx, value)
    kinds = {Kind.WORD: WORDY, Kind.NUMBER: {Kind.MIXED, Kind.NUMBER, Kind.PLAYER, Kind.TEAM}}
    if value.kind not in kinds.get(wanted.kind, WORDY | {Kind.NUMBER, Kind.PLAYER}):
        return None
    if not wanted.closed:
        return value
    if not may_be_equal(cx, value, wanted):
        return unknown(value.span)
    any_number = wanted.kind is Kind.MIXED and not lists_numbers(wanted)
    is_known = isinstance(value, typed.Constant) or (any_number and value.kind in NUMERIC)
    is_listed = value.type.closed and (
        value.kind is not Kind.MIXED or lists_numbers(value.type) or any_number
    )
    if is_known or (is_listed and value.type.words <= wanted.words):
        return value
    name = "one_of_or_number" if any_number else "one_of"
    return cx.operation(name, value.span, wanted.or_none(value.type.optional), value)


def _convert_to_list(cx: Context, value: typed.Expression, wanted: Type) -> typed.Expression | None:
    if value.kind is Kind.ZONE:
        value = cards_of(cx, value)
    if value.kind is not Kind.LIST:
        return None
    item = local_value(typed.Local("item", value.type.item), value.span)
    converted = convert(cx, item, wanted.item)
    if converted is None or converted is item:
        return converted and value
    binder = typed.Binder(item.local, value)
    return typed.Comprehension(value.span, list_of(converted.type), converted, (binder,))


def ids_of(cx: Context, cards: typed.Expression) -> typed.Expression:
    """Of a card, a zone or a list of cards. No card has no id."""
    if cards.kind is not Kind.CARD:
        items = as_list(cx, cards)
        card = local_value(typed.Local("card", items.type.item), cards.span)
        id = ids_of(cx, card)
        return typed.Comprehension(cards.span, list_of(id.type), id, (typed.Binder(card.local, items),))
    type = Type(Kind.WORD, words=cards.type.words) if cards.type.words else cx.card_columns["id"]
    nothing = typed.Constant(cards.span, NONE, None)
    is_none = cx.operation("=", cards.span, TRUTH, cards, nothing)
    return cx.operation(
        "if", cards.span, type, is_none, nothing, typed.CardColumn(cards.span, type, "id", cards)
    )


def names_kinds(cx: Context, value: typed.Expression) -> bool:
    """Whether it is words that can only be the ids of cards, some of them alike copies."""
    type = value.type.innermost
    ids = {word for word in type.words if word in cx.ruleset.card_numbers}
    return type.kind is Kind.WORD and ids == type.words and any(cx.ruleset.is_alike(str(id)) for id in ids)


def may_be_equal(cx: Context, value: typed.Expression, other: Type) -> bool:
    """Whether `value` can be one of a declared set of words. If not, that has been reported."""
    mine = value.type.words
    if isinstance(value, typed.Constant) and value.kind is Kind.NUMBER and lists_numbers(other):
        mine = frozenset([value.value])
    both_numbers = all(t.kind in (Kind.MIXED, Kind.NUMBER) for t in (value.type, other))
    if other.closed and value.type.closed:
        note_meeting(cx, mine, other.words)
    if not other.closed or not mine or mine & other.words:
        return True
    if both_numbers and not (isinstance(value, typed.Constant) and lists_numbers(other)):
        return True
    choices = sorted(map(str, other.words))
    listed = ", ".join(choices[:15]) + (", ..." if len(choices) > 15 else "")
    hint = did_you_mean(str(min(mine, key=str)), choices)
    cx.report.error(Code.UNKNOWN_NAME, value.span, f"{quote(value.span)} is not one of {listed}", hint)
    return False


def cards_of(cx: Context, zone: typed.Expression) -> typed.Expression:
    cx.reads_state(zone.span)
    return cx.operation("cards", zone.span, CARDS, zone)


def as_list(cx: Context, value: typed.Expression) -> typed.Expression:
    """A list of anything."""
    if value.kind is Kind.ZONE:
        return cards_of(cx, value)
    if value.kind is Kind.NOTHING:
        return cx.operation("or_empty", value.span, list_of(NOTHING), value)
    if value.kind in (Kind.LIST, Kind.UNKNOWN):
        return value
    message = f"{quote(value.span)} is {value.type}, but a list is needed here"
    hint = "a list is written (a, b), and a list of one (a,)"
    if isinstance(value, typed.CardColumn | typed.Lookup):
        hint = 'if the column holds lists, say so in its table: "lists: COLUMN" beside "file:" or "rows:"'
    return cx.fail(Code.WRONG_TYPE, value.span, message, hint)


def _without_none(cx: Context, items: typed.Expression) -> typed.Expression:
    if items.kind is not Kind.LIST or not items.type.item.optional:
        return items
    nothing = typed.Constant(items.span, items.type, (None,))
    return cx.operation("without", items.span, list_of(items.type.item.or_none(False)), items, nothing)


def as_cards(cx: Context, value: typed.Expression) -> typed.Expression:
    """A card, a zone, or a list of either, as a list of cards."""
    if value.kind is Kind.CARD:
        return cx.operation("single", value.span, CARDS, value)
    if value.type.item.kind in (Kind.ZONE, Kind.LIST):
        return cx.operation("flatten", value.span, CARDS, coerce(cx, value, list_of(CARDS)))
    return _without_none(cx, coerce(cx, value, list_of(CARD)))


def as_players(cx: Context, value: typed.Expression) -> typed.Expression:
    """A player, a team or a list of players, as a list of players."""
    if value.kind is Kind.TEAM:
        return cx.operation("members", value.span, PLAYERS, value)
    if value.kind is Kind.LIST and value.type.item.kind is Kind.TEAM:
        team = local_value(typed.Local("team", value.type.item), value.span)
        binders = (typed.Binder(team.local, value),)
        teams = typed.Comprehension(value.span, list_of(PLAYERS), as_players(cx, team), binders)
        return cx.operation("flatten", value.span, PLAYERS, teams)
    if value.kind is Kind.LIST:
        return _without_none(cx, coerce(cx, value, PLAYERS))
    return cx.operation("single", value.span, PLAYERS, coerce(cx, value, PLAYER.or_none()))


def as_number(cx: Context, value: typed.Expression) -> typed.Expression:
    return coerce(cx, value, DECIMAL)


def as_key(cx: Context, value: typed.Expression) -> typed.Expression:
    """Something that has an order: a number, or a list of them."""
    if value.kind is Kind.TRUTH:
        return value
    return coerce(cx, value, list_of(DECIMAL)) if value.kind is Kind.LIST else as_number(cx, value)


def unify(cx: Context, values: Sequence[typed.Expression]) -> tuple[Type, list[typed.Expression]]:
    """These values as one type."""
    kinds = {value.kind for value in values}
    if Kind.CARD in kinds and kinds & {Kind.NUMBER, Kind.DECIMAL}:
        values = [convert(cx, value, DECIMAL) or value for value in values]
    common = NOTHING
    for value in values:
        joined = join(common, value.type)
        if joined is None:
            message = f"{quote(value.span)} is {value.type}, beside {common}"
            is_any_target = {common.innermost.kind, value.type.innermost.kind} == {Kind.CARD, Kind.PLAYER}
            hint = 'to offer a card or a player, write an action for each, and give both one "group"'
            cx.report.error(Code.WRONG_TYPE, value.span, message, hint * is_any_target)
        common = joined or UNKNOWN
    if common.kind is Kind.LIST:
        values = [coerce(cx, value, common) for value in values]
    return common, list(values)


def present(cx: Context, value: typed.Expression) -> typed.Expression:
    """`value`, which is a fault if it is none."""
    if not value.type.optional:
        return value
    return cx.operation("present", value.span, value.type.or_none(False), value)


def fit_to_keep(cx: Context, value: typed.Expression, type: Type) -> typed.Expression:
    """`value`, which is a fault if it is none, or holds one, where `type` allows none."""
    if type.kind is Kind.LIST and value.kind is Kind.LIST:
        item = local_value(typed.Local("item", value.type.item), value.span)
        tested = fit_to_keep(cx, item, type.item)
        binders = (typed.Binder(item.local, value),)
        return value if tested is item else typed.Comprehension(value.span, type, tested, binders)
    return value if type.optional else present(cx, value)


def number_type(*values: typed.Expression | Type) -> Type:
    return DECIMAL if any(value.kind is Kind.DECIMAL for value in values) else NUMBER


def checked_list(cx: Context, item: Type, span: Span) -> Type:
    """The type of a list of `item`, which must not be so deep that comparing two could take for ever."""
    if item.depth < 4:
        return list_of(item)
    cx.report.error(Code.LIMIT, span, "lists may hold lists only 4 deep")
    return UNKNOWN


def blanks_as_zero(cx: Context, value: typed.Expression) -> typed.Expression:
    """An empty cell adds nothing to a total, as in a spreadsheet. A hidden card's cell is still unknown."""
    match value:
        case typed.Comprehension(gather=""):
            return replace(value, item=blanks_as_zero(cx, value.item))
        case typed.CardColumn(span=span, type=type) if value.kind in NUMERIC and type.optional:
            cards = len(cx.ruleset.cards)
            zero = typed.Lookup(span, type, dict.fromkeys(range(cards), 0) | {cards: None}, (value.card,))
            is_blank = cx.operation("=", span, TRUTH, value, typed.Constant(span, NONE, None))
            return cx.operation("if", span, type, is_blank, zero, value)
    return value
