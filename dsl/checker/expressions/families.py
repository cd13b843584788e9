"""Zones and variables of which there are many: what `one_per` says, and what stands in their brackets."""

import re
from dataclasses import replace

from ...base.diagnostics import Code
from ...base.limits import MAX_ZONES
from ...base.source import Text
from ...model import fields, typed
from ...model.document import Mapping
from ...model.ruleset import Family
from ...model.types import CARD, PLAYER, TEAM, UNKNOWN, ZONE, Kind, list_of, one_of
from ...syntax import tree as syntax
from ...syntax.parser import parse_expression
from ..context import Context, Scope, local_value
from .names import family_key, needs_teams, variable_type
from .sizes import work_out_size

OWNERS = {"player": Family("player", PLAYER), "team": Family("team", TEAM)}
OWNERS_AND_CARDS = {**OWNERS, "card": Family("card", CARD)}
_RANGE = re.compile(r"(-?[0-9]{1,18})(?:\s*(?:to|-|–)\s*(-?[0-9]{1,18}))?")


def written_range(text: Text) -> range | None:
    match = _RANGE.fullmatch(text.value.strip())
    return range(int(match[1]), int(match[2] or match[1]) + 1) if match else None


def read_family(cx: Context, entry: Mapping, kinds: dict[str, Family]) -> Family | None:
    written = fields.items(entry.entries.get("one_per"))
    if len(written) > 2:
        cx.report.error(Code.BAD_VALUE, written[2].span, '"one_per" takes one key or two')
    if len(written) < 2:
        return _one_key(cx, written[0], kinds) if written else None
    return replace(_one_key(cx, written[0], OWNERS), second=_one_key(cx, written[1], OWNERS))


def _one_key(cx: Context, text: Text, kinds: dict[str, Family]) -> Family:
    name = text.value.strip()
    if name in cx.ruleset.tables:
        cx.used.add(("name", name))
        table = cx.ruleset.tables[name]
        return Family("key", table.key_type, tuple(table.keys))
    if name in kinds:
        if name == "team":
            needs_teams(cx, text.span)
        return kinds[name]
    if " to " in name and not _RANGE.fullmatch(name):
        numbers = _sized_range(cx, text)
    elif not (numbers := written_range(text)) or name.isdigit():
        hint = 'write "player", "team", a table or "1 to 7"; or two of them, as [player, 1 to 7]'
        if name in cx.ruleset.options:
            message = f'the option "{name}" is no list of keys'
            cx.report.error(Code.WRONG_TYPE, text.span, message, f'write "1 to {name}"')
        else:
            cx.no_such("table", name, text.span, [*kinds, *cx.ruleset.tables], hint)
        numbers = None
    if not numbers:
        return Family("key", UNKNOWN)
    keys = tuple(numbers[: MAX_ZONES + 1])
    if len(keys) > MAX_ZONES:
        cx.report.error(Code.LIMIT, text.span, f"there can be at most {MAX_ZONES:,} of anything")
    return Family("key", one_of(keys), keys[:MAX_ZONES])


def _sized_range(cx: Context, text: Text) -> range | None:
    """None after a report."""
    node = parse_expression(text, cx.report)
    if not isinstance(node, syntax.Binary) or node.operator != "to":
        if not isinstance(node, syntax.Invalid):
            cx.report.error(Code.BAD_VALUE, text.span, "this is no range", 'write one such as "1 to piles"')
        return None
    low, high = work_out_size(cx, node.left), work_out_size(cx, node.right)
    if low is None or high is None:
        return None
    if low > high:
        cx.report.error(
            Code.BAD_VALUE, text.span, f"this comes to {low} to {high}, but there must be at least one"
        )
        return None
    return range(low, high + 1)


def family_size(cx: Context, family: Family | None) -> int:
    if family is None:
        return 1
    ruleset = cx.ruleset
    sizes = {"player": ruleset.player_counts[-1], "team": ruleset.most_teams, "card": len(ruleset.cards)}
    return sizes.get(family.per, len(family.keys)) * family_size(cx, family.second)


def member(
    cx: Context, subject: typed.Expression, node: syntax.Index, scope: Scope
) -> typed.Expression | None:
    """The zone or value that the brackets pick, if `subject` has many."""
    whole = subject.item if isinstance(subject, typed.Row) else subject
    if not isinstance(whole, typed.ZoneValue | typed.StateValue) or (whole.key and whole is subject):
        return None
    is_zone = isinstance(whole, typed.ZoneValue)
    family = (cx.ruleset.zones[whole.name] if is_zone else cx.ruleset.variables[whole.name]).family
    if family is None:
        return None
    one = replace(whole, span=node.span, type=ZONE if is_zone else variable_type(cx, whole.name))
    if family.second and whole.key:
        second = family_key(cx, family.second, cx.expression(node.key, scope, family.second.type))
        return replace(one, second_key=second)
    key = cx.expression(node.key, scope, family.type)
    if whole.name != "score" or key.kind is not Kind.TEAM:
        key = family_key(cx, family, key)
    return _row(cx, one, key, family.second) if family.second else replace(one, key=key)


def _row(
    cx: Context, one: typed.ZoneValue | typed.StateValue, first: typed.Expression, second: Family
) -> typed.Row:
    span, local, type = one.span, typed.Local("second", second.type), list_of(second.type)
    keys = (
        typed.Constant(span, type, second.keys)
        if second.per == "key"
        else cx.operation(f"{second.per}s", span, type)
    )
    item = replace(one, key=first, second_key=local_value(local, span))
    return typed.Row(span, list_of(one.type), item, (typed.Binder(local, keys),))
