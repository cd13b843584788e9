"""Checks the players, the options, the zones and the state."""

import re
from fractions import Fraction

from ..base.diagnostics import Code, InputError, Suggestion, number_meant
from ..base.limits import MAX_PLAYERS, MAX_STATE_VALUES, MAX_ZONES
from ..base.numbers import Number, read_number
from ..base.source import Text
from ..model import fields, typed
from ..model.document import Mapping
from ..model.options import TRUTHS, Option, OptionValue
from ..model.ruleset import Family, Variable, Zone
from ..model.types import (
    CARD,
    DECIMAL,
    NONE,
    NOTHING,
    NUMBER,
    PLAYER,
    RULE,
    TEAM,
    TRUTH,
    UNKNOWN,
    WORD,
    WORDY,
    ZONE,
    Kind,
    Type,
    join,
    list_of,
    one_of,
)
from ..syntax import tree as syntax
from ..syntax.parser import parse_expression, parse_type
from .context import Context, Scope
from .expressions.coercion import present
from .expressions.families import OWNERS, OWNERS_AND_CARDS, family_size, read_family, written_range
from .expressions.names import needs_teams
from .tables import heading_meant

_TYPES = {
    "number": NUMBER,
    "decimal": DECIMAL,
    "truth": TRUTH,
    "word": WORD,
    "card": CARD,
    "player": PLAYER,
    "team": TEAM,
    "zone": ZONE,
    "rule": RULE,
    "none": NONE,
}


def _number(cx: Context, text: Text, what: str) -> Number | None:
    try:
        number = read_number(text.value.strip())
    except OverflowError as error:
        cx.report.error(Code.LIMIT, text.span, str(error))
        return None
    if number is None:
        hint = (meant := number_meant(text.value)) and Suggestion(text.value, meant)
        cx.report.error(Code.BAD_VALUE, text.span, f'"{text.value[:40]}" should be {what}', hint)
    return number


def whole_number(cx: Context, text: Text, what: str, least: int = 0) -> int | None:
    number = _number(cx, text, what)
    if number is None or (isinstance(number, int) and number >= least):
        return number
    message = f'"{text.value[:40]}" should be {what}'
    cx.report.error(Code.BAD_VALUE, text.span, message, f"a whole number from {least}")
    return None


def declare_players(cx: Context) -> None:
    ruleset, root = cx.ruleset, cx.ruleset.document.root
    ruleset.player_counts = range(1, MAX_PLAYERS + 1)
    if text := fields.text(root, "players"):
        counts = written_range(text)
        if text.value.isdigit() and not counts or counts and counts[-1] > MAX_PLAYERS:
            cx.report.error(Code.LIMIT, text.span, f"a game can have at most {MAX_PLAYERS} players")
        elif not counts or counts[0] < 1:
            message = "this is no number of players"
            cx.report.error(Code.BAD_VALUE, text.span, message, 'write "4" or "2 to 6"')
        else:
            ruleset.player_counts = counts
    ruleset.default_players = ruleset.player_counts[0]
    if (text := fields.text(root, "default_players")) and (usual := whole_number(cx, text, "a number", 1)):
        if usual in ruleset.player_counts:
            ruleset.default_players = usual
        elif text.source is root.keys["players"].source:
            cx.report.error(Code.BAD_VALUE, text.span, f'"players" does not allow {usual}')
    if "teams" in root.entries:
        ruleset.most_teams = ruleset.player_counts[-1]


def check_teams(cx: Context) -> None:
    ruleset = cx.ruleset
    if (text := fields.text(ruleset.document.root, "teams")) is None:
        return
    node = parse_expression(text, cx.report)
    count = ruleset.team_count = present(cx, cx.settled('"teams"', lambda: cx.value(node, Scope(), NUMBER)))
    if isinstance(count, typed.Constant) and count.kind is Kind.NUMBER:
        if 1 <= count.value <= ruleset.player_counts[0]:
            ruleset.most_teams = count.value
        else:
            message = f"{ruleset.player_counts[0]} players cannot make {count.value} teams"
            cx.report.error(Code.BAD_VALUE, text.span, message)


def declare_options(cx: Context) -> None:
    for key, entry in fields.mappings(cx.ruleset.document.root, "options"):
        default = fields.text(entry, "default")
        if default is None or not cx.declare("an option", key.value, key.span):
            continue
        option = Option(key.value, key.span, fields.string(entry, "about"), NUMBER)
        option.unlimited = TRUTHS.get(fields.string(entry, "unlimited"), False)
        for bound in ("at_least", "at_most"):
            text = fields.text(entry, bound)
            setattr(option, bound, text and _number(cx, text, "a number"))
        option.choices = tuple(_choice(cx, text) for text in fields.items(entry.entries.get("choices")))
        option.type = _option_type(option, fields.string(entry, "type"), default.value)
        cx.words.update(choice for choice in option.choices if isinstance(choice, str))
        try:
            option.default = option.read(default.value)
        except InputError as error:
            hint = error.hint
            if not (option.choices or hint) and default.value.isidentifier():
                hint = 'a word needs "choices", and "unlimited" needs "unlimited: true"'
            cx.report.error(error.code, default.span, error.problem, hint, about=[key.value])
            option.type = option.type if option.choices else UNKNOWN
        cx.ruleset.options[key.value] = option


def _choice(cx: Context, text: Text) -> OptionValue:
    is_number = re.fullmatch(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?", text.value)
    return (_number(cx, text, "a number") or 0) if is_number else text.value


def _option_type(option: Option, written: str, default: str) -> Type:
    if any(isinstance(choice, str) for choice in option.choices):
        option.choices = tuple(c if isinstance(c, str | int) else str(float(c)) for c in option.choices)
        return one_of(choice for choice in option.choices if isinstance(choice, str | int))
    if written:
        return _TYPES[written]
    if default.lower() in TRUTHS:
        return TRUTH
    numbers = (*option.choices, option.at_least, option.at_most)
    return DECIMAL if "." in default or any(isinstance(number, Fraction) for number in numbers) else NUMBER


def _seen_by(cx: Context, entry: Mapping, family: Family | None) -> str:
    text = fields.text(entry, "seen_by")
    if text and text.value in ("owner", "team", "others"):
        if not family or (family.per not in ("player", "team") and family.type != UNKNOWN):
            cx.report.error(Code.WRONG_PLACE, text.span, "this has no owner", 'add "one_per: player"')
        elif text.value == "team":
            needs_teams(cx, text.span)
    elif text and text.value == "everyone" and family and family.per == "card":
        hint = 'leave "seen_by" out; for a mark on a hidden card, keep one value for each place'
        cx.report.error(Code.WRONG_PLACE, text.span, "a card's own value is seen only with that card", hint)
    return text.value if text else "everyone"


def declare_zones(cx: Context) -> None:
    count = 0
    for key, entry in fields.mappings(cx.ruleset.document.root, "zones"):
        if count > MAX_ZONES:
            cx.broken.add(key.value)
        elif cx.declare("a zone", key.value, key.span):
            family = read_family(cx, entry, OWNERS)
            order = tuple(text.value for text in fields.words(entry.entries.get("shown_in_order")))
            about, seen_by = fields.string(entry, "about"), _seen_by(cx, entry, family)
            cx.ruleset.zones[key.value] = Zone(key.value, key.span, about, family, seen_by, order)
            count += family_size(cx, family)
            if count > MAX_ZONES:
                cx.report.error(Code.LIMIT, key.span, f"this makes more than {MAX_ZONES:,} zones")


def check_zone_orders(cx: Context) -> None:
    for zone in cx.ruleset.zones.values():
        zone.shown_in_order = tuple(heading_meant(cx, name, cx.card_columns) for name in zone.shown_in_order)
    for _, entry in fields.mappings(cx.ruleset.document.root, "zones"):
        for column in fields.words(entry.entries.get("shown_in_order")):
            if (
                heading_meant(cx, column.value, cx.card_columns) not in cx.card_columns
                and (column.value != "value" or not cx.card_value(column.span))
                and not cx.ruleset.document.broken
            ):
                cx.no_such("column of a card", column.value, column.span, cx.card_columns)


def declare_state(cx: Context) -> None:
    ruleset, root = cx.ruleset, cx.ruleset.document.root
    count = 0
    for key, entry in fields.mappings(root, "state"):
        written = fields.text(entry, "type")
        if count > MAX_STATE_VALUES:
            cx.broken.add(key.value)
        elif written and cx.declare("a variable", key.value, key.span):
            family = read_family(cx, entry, OWNERS_AND_CARDS)
            about, seen_by = fields.string(entry, "about"), _seen_by(cx, entry, family)
            ruleset.variables[key.value] = Variable(
                key.value, key.span, about, family, seen_by, *read_type(cx, written)
            )
            count += family_size(cx, family)
            if count > MAX_STATE_VALUES:
                message = f"this makes more than {MAX_STATE_VALUES:,} values of state"
                cx.report.error(Code.LIMIT, key.span, message)
    ruleset.variables["score"] = Variable("score", root.span, "", OWNERS["player"], "everyone", DECIMAL)


def check_starting_values(cx: Context) -> None:
    for key, entry in fields.mappings(cx.ruleset.document.root, "state"):
        if (variable := cx.ruleset.variables.get(key.value)) and (text := fields.text(entry, "start")):
            node, type = parse_expression(text, cx.report), variable.type
            start = cx.settled("a starting value", lambda: cx.value(node, Scope(), type))  # noqa: B023
            variable.start = start if type.optional else present(cx, start)


def read_type(cx: Context, text: Text) -> tuple[Type, str | None]:
    """A variable's type, and the word that it starts as."""
    written = parse_type(text, cx.report)
    if written is None:
        return UNKNOWN, None
    first = None
    if written.are_words:
        words = [name.text for name in written.names if name.text != "none"]
        cx.words.update(words)
        type = one_of(words).or_none(len(words) < len(written.names))
        first = None if type.optional else words[0]
    else:
        type = _either(cx, written, text)
    if written.lists > 2:
        cx.report.error(Code.LIMIT, text.span, "a variable can hold a list of lists, but nothing deeper")
    for _ in range(min(written.lists, 2)):
        type, first = list_of(type), None
    return type, first


def _either(cx: Context, written: syntax.TypeName, text: Text) -> Type:
    type, tables = NOTHING, cx.ruleset.tables
    for name in written.names:
        cx.used.add(("name", name.text))
        if name.text not in tables and name.text not in _TYPES:
            cx.no_such("type", name.text, name.span, [*_TYPES, *tables], f"the types are {', '.join(_TYPES)}")
            return UNKNOWN
        each = tables[name.text].key_type if name.text in tables else _TYPES[name.text]
        if each.kind is Kind.TEAM:
            needs_teams(cx, name.span)
        joined = join(type, each)
        if joined is None or not ({type.kind, each.kind} & {*WORDY, Kind.NOTHING, Kind.NONE}):
            hint = 'only "none", or "number" and a table, can be joined by "or"'
            cx.report.error(Code.WRONG_TYPE, text.span, f"a variable cannot be both {type} and {each}", hint)
            return UNKNOWN
        type = joined
    return type
