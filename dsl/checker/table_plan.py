"""Checks `layout`: a map of the table, and what lies on it."""

import re
from collections.abc import Collection, Iterator

from ..base.diagnostics import Code, Remark, did_you_mean, shortened
from ..base.source import Text
from ..model import fields
from ..model.document import Mapping
from ..model.ruleset import Table
from ..model.table_plan import Link, Spot
from ..model.types import NUMERIC, WORDY
from .context import Context

_GAP = "."
_LONGEST_SIDE = 20
_MOST_LINKS = 400


def check_table_plan(cx: Context) -> None:
    ruleset, plan = cx.ruleset, cx.ruleset.table_plan
    entry = ruleset.document.root.entries.get("layout")
    if not isinstance(entry, Mapping) or ruleset.document.broken:
        return
    picture = fields.text(entry, "map")
    spots = _spots(cx, picture) if picture else {}
    plan.spots = list(spots.values())
    plan.piles = [name.value for name in _names(cx, entry, "piles", "zone", ruleset.zones)]
    if "panels" in entry.entries:
        plan.panels = [name.value for name in _names(cx, entry, "panels", "panel", ruleset.display)]
    for name in _names(cx, entry, "zones", "zone", ruleset.zones):
        family = ruleset.zones[name.value].family
        if family and not family.second and any(str(key) in spots for key in family.keys):
            plan.zones.append(name.value)
        else:
            _leave_out(cx, name, f'"{name.value}" has no key that is on the map')
    for name in _names(cx, entry, "markers", "variable", ruleset.variables):
        if spots and ruleset.variables[name.value].type.kind in NUMERIC | WORDY:
            plan.markers.append(name.value)
        else:
            _leave_out(cx, name, f'"{name.value}" never holds a place on the map')
    for name in _names(cx, entry, "lines", "table", ruleset.tables):
        plan.links += (links := _links(ruleset.tables[name.value], spots))
        if not links:
            _leave_out(cx, name, f'no row of "{name.value}" names two places on the map')
        elif len(plan.links) > _MOST_LINKS:
            cx.report.error(Code.LIMIT, name.span, f"a map has at most {_MOST_LINKS} lines")


def _leave_out(cx: Context, name: Text, problem: str, hint: Remark = "") -> None:
    """It is no error, since a variant that outdates its parent's layout is still a game."""
    cx.report.warning(Code.UNUSED, name.span, f"{problem}, so the layout does without it", hint)


def _names(cx: Context, entry: Mapping, key: str, what: str, known: Collection[str]) -> Iterator[Text]:
    for word, name in {name.value: name for name in fields.words(entry.entries.get(key))}.items():
        if word in known:
            yield name
        else:
            _leave_out(cx, name, f'there is no {what} called "{shortened(word)}"', did_you_mean(word, known))
            cx.report.give_up_if_full()


def _spots(cx: Context, picture: Text) -> dict[str, Spot]:
    lines = re.finditer(r"\S.*", picture.value)
    rows = [fields.words(picture.slice(*line.span())) for line in lines]
    spots: dict[str, Spot] = {}
    for row, words in enumerate(rows):
        if len(words) != len(rows[0]):
            message = f"the map's first row has {len(rows[0])} places, but this one has {len(words)}"
            where = words[0] if words else picture
            cx.report.error(Code.WRONG_COUNT, where.span, message, f'write "{_GAP}" for an empty place')
        if max(len(words), len(rows)) > _LONGEST_SIDE:
            cx.report.error(Code.LIMIT, picture.span, f"a map has at most {_LONGEST_SIDE} rows and columns")
            break
        for column, word in enumerate(words):
            if word.value in spots:
                cx.report.error(
                    Code.DUPLICATE_NAME, word.span, f'"{shortened(word.value)}" is on the map twice'
                )
            elif word.value != _GAP:
                spots[word.value] = Spot(word.value, row, column)
    return spots


def _links(table: Table, spots: Collection[str]) -> list[Link]:
    """A row joins the first spot that it names to each of the others."""
    links: dict[frozenset[str], Link] = {}
    for key in table.keys:
        named = [str(cells[key]) for cells in table.cells.values() if str(cells[key]) in spots]
        for end in named[1:]:
            link = Link(named[0], end, "" if str(key) in spots else str(key))
            links.setdefault(frozenset((named[0], end)), link)
    return list(links.values())
