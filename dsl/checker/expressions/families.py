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
from ..context import Context, Scope, local_value
from .names import family_key, needs_teams, variable_type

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
    if (numbers := written_range(text)) and not name.isdigit():
        keys = tuple(numbers[: MAX_ZONES + 1])
        if len(keys) > MAX_ZONES:
            cx.report.error(Code.LIMIT, text.span, f"there can be at most {MAX_ZONES:,} of anything")
        return Family("key", one_of(keys), keys[:MAX_ZONES])
    if option := next((word for word in name.split() if word in cx.ruleset.options), None):
        hint = "write the most that there can be, and let the steps use only some"
        message = f'the option "{option}" cannot say how many there are'
        cx.report.error(Code.WRONG_PLACE, text.span, message, hint)
    else:
        hint = 'write "player", "team", a table or "1 to 7"; or two of them, as [player, 1 to 7]'
        cx.no_such("table", name, text.span, [*kinds, *cx.ruleset.tables], hint)
    return Family("key", UNKNOWN)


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
