"""Lowers what makes one move of all those that differ only in which alike copies they take."""

from collections.abc import Callable, Sequence

from ...dsl.base.diagnostics import Code
from ...dsl.model.types import CARD, NUMBER, TRUTH, Kind, list_of
from . import ir
from .builder import Builder, constant, get
from .shapes import Shape

_UNTOLD_APART = (
    "this offers alike copies that lie in different zones or ways, and a player could not say which is meant;"
    " pick the zone first, or narrow the choice"
)


class Likeness:
    """A card's `name` is a number that its alike copies share. Its `lie` also tells where and how it lies."""

    def __init__(self, build: Builder, site: ir.Site) -> None:
        self._build, self._site, self._layout = build, site, build.layout

    def _name(self, card: ir.Expression) -> ir.Expression:
        # In a state that is masked for one seat, there is also the hidden card.
        return self._build.part(
            (*self._layout.ruleset.likenesses, self._layout.hidden_card), card, self._site, NUMBER
        )

    def _lie(self, card: ir.Expression) -> ir.Expression:
        build, site = self._build, self._site
        facts = (build.apply(name, site, NUMBER, card) for name in ("zone", "reversed"))
        return build.apply("list", site, list_of(NUMBER), self._name(card), *facts)

    def _each(self, items: ir.Expression, key: Callable[[ir.Expression], ir.Expression]) -> ir.Expression:
        item = ir.Local("item", items.shape.item(items.shape.type.item))
        return self._build.collect(item, items, None, key(get(item)), self._site)

    def _grouped(self, items: ir.Expression, key: Callable[[ir.Expression], ir.Expression]) -> ir.Expression:
        build, site, type = self._build, self._site, list_of(items.shape.type)
        return build.named(
            items, lambda items: build.apply("groups", site, type, items, self._each(items, key)), site
        )

    def multisets(self, cards: ir.Expression, fewest: ir.Expression, most: ir.Expression) -> ir.Expression:
        """Copies are taken in the order in which they lie, since any other would tell them apart."""
        build, site, type = self._build, self._site, list_of(CARD)
        in_order = build.named(
            build.apply("distinct", site, type, cards),
            lambda cards: build.apply("sorted_by", site, type, cards, self._each(cards, self._name)),
            site,
        )
        return build.apply("multisets", site, list_of(type), self._grouped(in_order, self._lie), fewest, most)

    def firsts(
        self, choices: ir.Local, picks_of: Callable[[ir.Expression], Sequence[ir.Expression]]
    ) -> list[ir.Statement]:
        """Keeps the first of those choices that read the same."""
        build, site, type = self._build, self._site, choices.shape.type

        def keep(key: Callable[[ir.Expression], ir.Expression]) -> ir.Statement:
            def of_pick(pick: ir.Expression) -> ir.Expression:
                if pick.shape.type.is_cards:
                    return self._each(pick, key)
                return key(pick) if pick.shape.type.kind is Kind.CARD else pick

            def of_choice(choice: ir.Expression) -> ir.Expression:
                keys = [of_pick(pick) for pick in picks_of(choice)]
                deepest = max((each.shape.type for each in keys), key=lambda each: each.depth)
                return build.apply("list", site, list_of(deepest), *keys) if keys[1:] else keys[0]

            groups = self._grouped(get(choices), of_choice)
            return ir.Set(
                choices,
                self._each(groups, lambda group: build.apply("part", site, type.item, group, constant(0))),
            )

        before, count = ir.Local("before", Shape(NUMBER)), build.apply("count", site, NUMBER, get(choices))
        are_fewer = build.apply("less", site, TRUTH, count, get(before))
        fault = ir.Fail(Code.FAILED_RULE, _UNTOLD_APART, site)
        return [keep(self._lie), ir.Set(before, count), keep(self._name), ir.Branch(are_fewer, (fault,))]
