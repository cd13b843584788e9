"""Spells out the checker's shorthands in the operations that the back ends have."""

from collections.abc import Callable
from functools import reduce
from typing import Any

from ...dsl.model.operations import OPERATIONS
from ...dsl.model.types import CARD, NONE, TRUTH, Type, list_of
from ..layout import DRAWN, RESULT
from . import ir
from .builder import FALSE, Builder, constant, get
from .likeness import Likeness
from .shapes import Shape

_RENAMED = {"=": "equal", "!=": "unequal"}


class Shorthands:
    """`value` gives a card's `value`, which may be none."""

    def __init__(self, build: Builder, value: Callable[[ir.Expression, ir.Site], ir.Expression]) -> None:
        self._build, self._layout, self._value = build, build.layout, value

    def operation(self, name: str, site: ir.Site, type: Type, operands: list[ir.Expression]) -> ir.Expression:
        """The operands have been tested for none as the signature says."""
        build, layout = self._build, self._layout
        name = _RENAMED.get(name, name)
        match name, operands:
            case "empty" | "nonempty" | "first" | "last" | "or_empty", [items] if items.shape.is_list:
                if items.shape.none:
                    items = build.apply("or_empty", site, items.shape.type, items)
                return items if name == "or_empty" else build.apply(name, site, type, items)
            case _ if name in OPERATIONS:
                return build.apply(name, site, type, *operands)
            case "<" | "<=" | ">" | ">=", [left, right]:
                return self._order(name, site, left, right)
            case "between", [number, low, high]:
                return build.named(number, lambda number: self._between(site, number, low, high), site)
            case "max_of" | "min_of", _:
                better = "larger" if name == "max_of" else "smaller"
                return reduce(lambda a, b: build.apply(better, site, type, a, b), operands)
            case "one_of" | "one_of_or_number", [word]:
                allowed = constant(sorted(type.words, key=str), list_of(type))
                return build.apply(
                    "among" if name == "one_of" else "among_or_number", site, type, word, allowed
                )
            case "players" | "teams", _:
                return constant(layout.seats if name == "players" else layout.members, type)
            case "winners", _:
                result = build.load(constant(RESULT), Shape(list_of(type)))
                winners = build.apply("part", site, type, result, constant(1))
                return build.apply("without", site, type, winners, constant(DRAWN, type))
            case "team_of", [seat]:
                return self._by_number(layout.team_of, seat, site, type)
            case "members", [team]:
                return self._by_number(layout.members, team, site, type)
            case "partner_of", [seat]:
                partners = {
                    a: b
                    for seats in layout.members.values()
                    for a, b in zip(seats, seats[1:] + seats[:1], strict=True)
                }
                return self._by_number(partners, seat, site, type)
            case "zone_owner", [zone]:
                owners = {number: cell.owner for number, cell in layout.zones.items()}
                return self._or_else(
                    zone, constant(None, type), lambda z: self._by_number(owners, z, site, type), site
                )
            case "zone_key", [zone]:
                return self._by_number({n: cell.key for n, cell in layout.zones.items()}, zone, site, type)
            case "worth", [card]:
                return self._worth(card, site)
            case "sum_cards", [cards]:
                return build.apply("sum", site, type, self._worths(cards, site))
            case "dearest" | "cheapest", [cards]:
                best = "max_card" if name == "dearest" else "min_card"
                return build.named(
                    cards, lambda c: build.apply(best, site, type, c, self._worths(c, site)), site
                )
            case "any" | "all", [truths]:
                truth = ir.Local("truth", truths.shape.item(TRUTH))
                if name == "any":
                    return build.exists(truth, truths, get(truth), site)
                return build.negation(
                    build.exists(truth, truths, build.negation(get(truth), site), site), site
                )
            case "card_subsets", [cards, fewest, most]:
                in_order = build.apply("sorted", site, cards.shape.type, cards)
                return build.apply("subsets", site, type, in_order, fewest, most)
            case "card_multisets", [cards, fewest, most]:
                return Likeness(build, site).multisets(cards, fewest, most)
        raise NotImplementedError(f"the shorthand {name} is not spelt out")

    def _order(self, sign: str, site: ir.Site, left: ir.Expression, right: ir.Expression) -> ir.Expression:
        low, high = (left, right) if sign[0] == "<" else (right, left)
        is_strict = len(sign) == 1
        if not left.shape.is_list:
            return self._build.apply("less" if is_strict else "at_most", site, TRUTH, low, high)
        if is_strict:
            return self._build.apply("precedes", site, TRUTH, low, high)
        return self._build.negation(self._build.apply("precedes", site, TRUTH, high, low), site)

    def _between(
        self, site: ir.Site, number: ir.Expression, low: ir.Expression, high: ir.Expression
    ) -> ir.Expression:
        above, below = self._order("<=", site, low, number), self._order("<=", site, number, high)
        return self._build.choice(above, below, FALSE, site, TRUTH)

    def _by_number(
        self, values: dict[int, Any], number: ir.Expression, site: ir.Site, type: Type
    ) -> ir.Expression:
        """For a table that has every number that there can be. The gaps are filled with some other value."""
        filler = next(iter(values.values()), None)
        listed = [values.get(place, filler) for place in range(max(values, default=0) + 1)]
        return self._build.part(listed, number, site, type)

    def _or_else(
        self,
        value: ir.Expression,
        otherwise: ir.Expression,
        use: Callable[[ir.Expression], ir.Expression],
        site: ir.Site,
    ) -> ir.Expression:
        """`use` of the value, or `otherwise` if that is none."""
        build = self._build
        if not value.shape.none:
            return build.named(value, use, site)

        def tested(value: ir.Expression) -> ir.Expression:
            is_none = build.apply("equal", site, TRUTH, value, constant(None, NONE))
            if isinstance(is_none, ir.Const):
                return otherwise
            present = use(build.assumed(value))
            return build.choice(is_none, otherwise, present, site, present.shape.type)

        return build.named(value, tested, site)

    def unless_none(self, name: str, items: ir.Expression, site: ir.Site) -> ir.Expression:
        """An operation on a list, which leaves none as it is."""
        type = items.shape.type
        if not items.shape.none:
            return self._build.apply(name, site, type, items)
        return self._or_else(
            items, constant(None, type), lambda it: self._build.apply(name, site, type, it), site
        )

    def _worth(self, card: ir.Expression, site: ir.Site) -> ir.Expression:
        """No card, or one with no value, counts 0."""
        return self._or_else(
            card, constant(0), lambda card: self.or_zero(self._value(card, site), site), site
        )

    def or_zero(self, number: ir.Expression, site: ir.Site) -> ir.Expression:
        return self._or_else(number, constant(0), lambda same: same, site)

    def _worths(self, cards: ir.Expression, site: ir.Site) -> ir.Expression:
        card = ir.Local("card", cards.shape.item(CARD))
        return self._build.collect(card, cards, None, self._worth(get(card), site), site)
