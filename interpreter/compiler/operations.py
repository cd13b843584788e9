"""The Python for each primitive. `{0}` is an operand; other fields are facts of the layout."""

from dataclasses import dataclass, replace
from typing import Literal

from ...dsl.model import typed
from ...dsl.model.types import NUMBER, UNKNOWN, WORD, Kind, list_of


@dataclass(frozen=True)
class Recipe:
    """How to write one primitive, and what it costs."""

    template: str
    cost: int = 1
    quick: str | None = None
    """A template for when every operand is cheap enough to be written twice."""
    walks: int = 0
    """The ticks for each item of each operand that is a list."""
    length: Literal["first", "sum", "one", "cards", "players"] | None = None
    """What limits the length of the list that it gives."""
    reads_cards: bool = False
    pays: bool = False
    grows: bool = False
    frozen: bool = False


_EXACT = 40

RECIPES: dict[str, Recipe] = {
    "same": Recipe("{0}", 0),
    "not": Recipe("not {0}"),
    "=": Recipe("{0} == {1}"),
    **{sign: Recipe(f"{{0}} {sign} {{1}}", walks=1) for sign in ("!=", "<", "<=", ">", ">=")},
    "is_none": Recipe("{0} is None"),
    "is_not_none": Recipe("{0} is not None"),
    "between": Recipe("{1} <= {0} <= {2}", 2),
    # Numbers
    "negate": Recipe("-{0}", grows=True),
    "add": Recipe("{0} + {1}", grows=True),
    "subtract": Recipe("{0} - {1}", grows=True),
    "multiply": Recipe("exact({0} * {1})", 4),
    "mod": Recipe("{0} % {1}"),
    "add_exact": Recipe("exact({0} + {1})", _EXACT),
    "subtract_exact": Recipe("exact({0} - {1})", _EXACT),
    "multiply_exact": Recipe("exact({0} * {1})", _EXACT),
    "mod_exact": Recipe("exact({0} % {1})", _EXACT),
    "divide": Recipe("divide({0}, {1})", _EXACT),
    "power": Recipe("power({0}, {1})", 2 * _EXACT),
    "abs": Recipe("abs({0})", 2, grows=True),
    "distance": Recipe("abs({0} - {1})", 3, grows=True),
    "round_up": Recipe("ceil({0})", 8),
    "round_down": Recipe("floor({0})", 8),
    "max_of": Recipe("max({all})", 3),
    "min_of": Recipe("min({all})", 3),
    # Conversions
    "present": Recipe("present({0})", 3, quick="{0} if {0} is not None else present(None)"),
    "whole": Recipe("whole({0})", 3),
    "as_number": Recipe("as_number({0})", 3),
    "as_player": Recipe("counted({0}, {players}, 'player')", 3),
    "as_team": Recipe("counted({0}, {teams}, 'team')", 3),
    "one_of": Recipe("one_of({0}, {1})", 3, quick="{0} if {0} in {1} else one_of({0}, {1})"),
    "one_of_or_number": Recipe("one_of_or_number({0}, {1})", 3),
    "frozen": Recipe("tuple({0})", 2, walks=1, length="first", frozen=True),
    "or_empty": Recipe("{0} or ()"),
    "single": Recipe("single({0})", 3, length="one", frozen=True),
    # Tables and seats
    "lookup": Recipe("{0}[{1}]"),
    "among": Recipe("{0} in {1}"),
    "left_of": Recipe("({0} + {1} - 1) % {players} + 1", 4),
    "right_of": Recipe("({0} - {1} - 1) % {players} + 1", 4),
    "team_of": Recipe("{team_of}[{0}]"),
    "members": Recipe("{members}[{0}]", length="players", frozen=True),
    "partner_of": Recipe("{partners}[{0}]"),
    "highest_scorers": Recipe("scorers(max, {0})", 8, walks=4, length="players"),
    "lowest_scorers": Recipe("scorers(min, {0})", 8, walks=4, length="players"),
    # Cards and zones
    "cards": Recipe("S[{0}]", length="cards", reads_cards=True),
    "in_order": Recipe("in_order(S, {0})", 200, length="cards", reads_cards=True),
    "zone": Recipe("S[{where} + {0}]", 2, reads_cards=True),
    "reversed": Recipe("S[{reversed} + {0}]", 2, reads_cards=True),
    "played_from": Recipe("S[{origin} + {0}]", 2, reads_cards=True),
    "face_up": Recipe("face_up(S, {0})", 10, reads_cards=True),
    "above": Recipe("neighbours(S, {0}, True)", 40, length="cards", reads_cards=True),
    "below": Recipe("neighbours(S, {0}, False)", 40, length="cards", reads_cards=True),
    "zone_owner": Recipe("{owners}[{0}]"),
    "zone_key": Recipe("{zone_keys}[{0}]"),
    "worth": Recipe("{worth}[{0}]", 2),
    "sum_cards": Recipe("total({0}, {worth})", 6, walks=2, grows=True),
    "dearest": Recipe("dearest({0}, {worth})", 8, walks=2),
    "cheapest": Recipe("cheapest({0}, {worth})", 8, walks=2),
    # Lists
    "empty": Recipe("not {0}"),
    "nonempty": Recipe("not not {0}"),
    "count": Recipe("len({0})"),
    "first": Recipe("({0} or (None,))[0]", 2),
    "last": Recipe("({0} or (None,))[-1]", 2),
    "first_few": Recipe("{0}[:max({1}, 0)]", 4, walks=1, length="first"),
    "last_few": Recipe("last_few({0}, {1})", 4, walks=1, length="first"),
    "item": Recipe("item({0}, {1})", 4),
    "position": Recipe("position({0}, {1})", 4, walks=2),
    "in": Recipe("{0} in {1}", walks=1),
    "same_items": Recipe("tuple({0}) == tuple({1})", 4, walks=1),
    "range": Recipe("numbers_from(S, {0}, {1})", 8, pays=True),
    "concatenate": Recipe("(*{0}, *{1})", 3, walks=1, length="sum", frozen=True),
    "without": Recipe("without({0}, {1})", 8, walks=3, length="first"),
    "flatten": Recipe("flatten({0})", 8, walks=1),
    "distinct": Recipe("distinct({0})", 8, walks=2, length="first"),
    "choices": Recipe("choices({0})", 8, walks=4, length="first"),
    "card_sets": Recipe("card_sets({0})", 8, walks=16, length="first"),
    "backwards": Recipe("{0}[::-1]", 2, walks=1, length="first"),
    "starting_with": Recipe("starting_at({0}, {1}, 0)", 8, walks=2, length="first", frozen=True),
    "starting_after": Recipe("starting_at({0}, {1}, 1)", 8, walks=2, length="first", frozen=True),
    "sorted": Recipe("sorted({0})", 4, walks=8, length="first"),
    "sum": Recipe("sum({0})", 2, walks=1, grows=True),
    "sum_exact": Recipe("sum_exact({0})", 4, walks=_EXACT),
    "max": Recipe("max({0}, default=None)", 4, walks=2),
    "min": Recipe("min({0}, default=None)", 4, walks=2),
    "any": Recipe("any({0})", 2, walks=1),
    "all": Recipe("all({0})", 2, walks=1),
    "all_same": Recipe("len(set({0})) < 2", 4, walks=2),
    "consecutive": Recipe("consecutive({0})", 8, walks=4),
    # Lists of (key, item)
    "highest": Recipe("best(max, {0})", 8, walks=2),
    "lowest": Recipe("best(min, {0})", 8, walks=2),
    "sorted_by": Recipe("sorted_by({0})", 8, walks=8, length="first"),
    "groups": Recipe("groups({0})", 8, walks=8, length="first"),
    "runs": Recipe("runs(S, {0}, {1})", 8, walks=8, pays=True),
    "best_split": Recipe("best_split(S, {0})", 8, walks=16, length="first", pays=True),
    "subsets": Recipe("subsets(S, {0}, {1}, {2})", 16, pays=True),
    "card_subsets": Recipe("subsets(S, sorted({0}), {1}, {2})", 16, walks=4, pays=True),
}


def as_primitive(node: typed.Expression) -> typed.Expression:
    """The node with the operands that its recipe takes."""
    span, type = node.span, node.type
    match node:
        case typed.Lookup(cells=cells, keys=keys):
            node = typed.Constant(span, UNKNOWN, cells)
            for key in keys:
                node = typed.Operation(span, type if key is keys[-1] else UNKNOWN, "lookup", (node, key))
        case typed.CardColumn(name=name, card=card):
            return typed.Operation(span, type, "card_column", (typed.Constant(span, WORD, name), card))
        case typed.Ranked(name=name, binder=binder, key=key, extra=extra):
            item = typed.LocalValue(span, binder.local.type, binder.local)
            pair = typed.Operation(span, list_of(UNKNOWN), "list", (key, item))
            pairs = typed.Comprehension(span, list_of(key.type), pair, (binder,))
            return typed.Operation(span, type, name, (pairs, *extra))
        case typed.Operation(name="first_side" | "second_side" as name, operands=(sides,)):
            which = typed.Constant(span, NUMBER, int(name == "second_side"))
            return typed.Operation(span, type, "lookup", (sides, which))
        case typed.Operation(name="one_of" | "one_of_or_number", operands=(value,)):
            return replace(node, operands=(value, typed.Constant(span, UNKNOWN, type.words)))
        case typed.Operation(name="in", operands=(card, typed.Constant() as cards)) if cards.type.is_cards:
            members = typed.Constant(span, UNKNOWN, frozenset(cards.value))
            return typed.Operation(span, type, "among", (card, members))
        case typed.Operation(name="<" | "<=" | ">" | ">=", operands=lists) if lists[0].kind is Kind.LIST:
            frozen = (typed.Operation(each.span, each.type, "frozen", (each,)) for each in lists)
            return replace(node, operands=tuple(frozen))
    return node
