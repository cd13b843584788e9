"""The loops and switches of statements, spelt out in branches."""

from collections.abc import Callable, Sequence

from ...dsl.model.types import NUMBER, TRUTH
from . import ir
from .builder import Builder, constant, get
from .shapes import Shape


def each(
    build: Builder, item: ir.Local, items: ir.Expression, body: Sequence[ir.Statement], site: ir.Site
) -> list[ir.Statement]:
    """Goes through a list, which must not be a zone's own."""
    place = ir.Local("place", Shape(NUMBER))
    listed, first = held(items, "items")
    more = build.apply("less", site, TRUTH, get(place), build.apply("count", site, NUMBER, listed))
    head = (
        ir.Branch(more, (), (ir.Break(),)),
        ir.Set(item, build.apply("part", site, item.shape.type, listed, get(place))),
        ir.Set(place, build.apply("offset", site, NUMBER, get(place), constant(1))),
    )
    return [*first, ir.Set(place, constant(0)), ir.Loop((*head, *body), site)]


def counting(
    build: Builder,
    number: ir.Local,
    low: ir.Expression,
    high: ir.Expression,
    body: Sequence[ir.Statement],
    site: ir.Site,
) -> list[ir.Statement]:
    """Goes through a range without making it, so that the range may be unlimited."""
    following = ir.Local("next", Shape(NUMBER))
    last, first = held(high, "last")
    head = (
        ir.Branch(build.apply("at_most", site, TRUTH, get(following), last), (), (ir.Break(),)),
        ir.Set(number, get(following)),
        ir.Set(following, build.apply("add", site, NUMBER, get(following), constant(1))),
    )
    return [ir.Set(following, low), *first, ir.Loop((*head, *body), site)]


def switch(
    build: Builder,
    place: ir.Expression,
    case: Callable[[int], Sequence[ir.Statement]],
    places: range,
    site: ir.Site,
) -> list[ir.Statement]:
    """Does the case for a place, which must be an atom. It is found by halving."""
    if isinstance(place, ir.Const):
        return list(case(place.value))
    if len(places) < 2:
        return [statement for only in places for statement in case(only)]
    half = len(places) // 2
    low, high = (tuple(switch(build, place, case, some, site)) for some in (places[:half], places[half:]))
    return [ir.Branch(build.apply("less", site, TRUTH, place, constant(places[half])), low, high)]


def held(value: ir.Expression, name: str) -> tuple[ir.Expression, list[ir.Statement]]:
    """The value as it is now, and what must be done to keep it so."""
    if isinstance(value, ir.Const):
        return value, []
    local = ir.Local(name, value.shape)
    return get(local), [ir.Set(local, value)]
