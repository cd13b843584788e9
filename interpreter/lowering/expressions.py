"""Lowers typed expressions."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property, partial
from typing import Any, NamedTuple, assert_never

from ...dsl.base.source import Span
from ...dsl.model import typed
from ...dsl.model.operations import OPERATIONS, SHORTHANDS, Primitive
from ...dsl.model.options import OptionValue
from ...dsl.model.types import NUMBER, PLAYER, TRUTH, Kind, Type, list_of
from . import ir
from .builder import FALSE, TRUE, Builder, constant, get
from .facts import SMALL_COST, facts
from .shapes import Shape, of_anything, of_declared
from .shorthands import Shorthands

# In nodes of the typed tree. Terms that use each other twice over could otherwise be written out without end.
_LONGEST_WRITTEN_OUT = 120
_MOST_WRITTEN_OUT = 50_000
_CHEAP = 2
"""In ticks. Such an argument is worked out wherever it is used."""
_WORTH_A_CALL = {1: 4, 2: 10, 3: 10}
"""A term with so many inputs that costs so much is called, so that its value is remembered as a whole."""

Scope = dict[typed.Local, ir.Expression]


class _Term(NamedTuple):
    """A term as lowered for any arguments."""

    parameters: list[ir.Local]
    value: ir.Expression
    is_short: bool
    function: Callable[[], ir.Function]


@cache
def _primitive(name: str) -> Primitive:
    return OPERATIONS.get(name) or Primitive(SHORTHANDS[name])


class Expressions:
    """For one ruleset, one set of options and one number of players."""

    def __init__(
        self, build: Builder, options: dict[str, OptionValue], offer: Callable[[str], ir.Function]
    ) -> None:
        self.build, self.layout, self.ruleset = build, build.layout, build.layout.ruleset
        self.scope: Scope = {}
        self.work = 0
        """How many nodes have been lowered."""
        self._options, self._offer = options, offer
        self.shorthands = Shorthands(build, self._worth)
        self._used_at: tuple[Span, ...] = ()
        self._written_out = 0
        self._terms: dict[typed.Term, _Term] = {}
        self._fields: dict[str, ir.Function] = {}
        self._columns: dict[str, ir.Const] = {}

    def site(self, span: Span, suspect: Span | None = None) -> ir.Site:
        return ir.Site(span, suspect, self._used_at)

    @contextmanager
    def apart(self, scope: Scope, used_at: tuple[Span, ...] = ()) -> Iterator[None]:
        """For another function or a term, which is lowered in the midst of this one."""
        outer = self.scope, self._used_at
        self.scope, self._used_at = scope, used_at
        yield
        self.scope, self._used_at = outer

    def bind(self, local: typed.Local, shape: Shape) -> ir.Local:
        bound = ir.Local(local.name, shape)
        self.scope[local] = get(bound)
        return bound

    def value(self, node: typed.Expression) -> ir.Expression:
        self.work += 1
        match node:
            case typed.LocalValue():
                return self.scope.get(node.local) or self._argument(node.local)
            case typed.Constant():
                return constant(node.value, node.type)
            case typed.Operation():
                return self._operation(node)
            case typed.OptionValue():
                return constant(self._options[node.name], node.type)
            case typed.ZoneValue():
                if node.kind is Kind.LIST:
                    return constant(self.layout.slots[node.name].values(), node.type)
                return self.slot(node)
            case typed.StateValue():
                return self._variable(node)
            case typed.CardColumn():
                return self._column(node)
            case typed.Lookup():
                return self._lookup(node, node.cells, *node.keys)
            case typed.Comprehension():
                return self._loops(node, node.binders)
            case typed.Ranked():
                return self._ranked(node)
            case typed.TermCall():
                return self.call(node.term, [self.value(each) for each in node.arguments], node.span)
            case typed.Can():
                site, offer = self.site(node.span), self._offer(node.action)
                seat = self.present(node.seat, node.span)
                given = [self.value(each) for each in node.arguments]
                picks = self.build.named(
                    seat, lambda seat: self.build.call(offer, (seat, seat, *given), site), site
                )
                return self.build.apply("nonempty", site, TRUTH, picks)
            case typed.Sentence():
                values = (self.frozen(part.value) for part in node.parts if not isinstance(part, str))
                return ir.Sentence(Shape(node.type), node, tuple(values))
            case typed.MatchingRule():
                return self.build.call(self._matching_rule, (), self.site(node.span))
            case typed.RuleField():
                rule = self.present(node.rule, node.span)
                return self.build.call(self._field(node.name, node.type), (rule,), self.site(node.span))
        assert_never(node)

    def _argument(self, local: typed.Local) -> ir.Expression:
        """What the decision in hand has given to its action."""
        return self.build.load(constant(self.layout.arguments[local]), of_anything(local.type))

    def present(self, node: typed.Expression, user: Span) -> ir.Expression:
        return self.build.need(self.value(node), self.site(user, node.span))

    def frozen(self, node: typed.Expression) -> ir.Expression:
        """For a value that is kept: a list must not change when its zone does."""
        return self._copied(self.value(node), node.span)

    def _copied(self, value: ir.Expression, span: Span) -> ir.Expression:
        return self.shorthands.unless_none("copy", value, self.site(span)) if value.shape.shared else value

    def kept(self, node: typed.Expression) -> ir.Expression:
        """For a value that outlives its statement, and so must be within the limits."""
        value, site = self.frozen(node), self.site(node.span)
        shape = value.shape
        grows = shape.grows and shape.innermost in (Kind.NUMBER, Kind.DECIMAL, Kind.MIXED)
        if not shape.is_list:
            return self.build.apply("within_limit", site, shape.type, value) if grows else value
        is_small = shape.bound is not None and shape.bound <= SMALL_COST and not (shape.is_deep or grows)
        if is_small or isinstance(value, ir.Const | ir.Get | ir.Load) and not grows:
            return value
        return self.shorthands.unless_none("storable", value, site)

    def fitted(self, node: typed.Expression, shape: Shape) -> ir.Expression:
        """For a variable, which has none only where it is declared to."""
        value, site = self.kept(node), self.site(node.span, node.span)
        value = value if shape.none else self.build.need(value, site)
        if value.shape.holes and not shape.holes:
            return self.shorthands.unless_none("each_present", value, site)
        return value

    def operands(
        self, primitive: Primitive, nodes: Sequence[typed.Expression], span: Span
    ) -> list[ir.Expression]:
        """With the tests for none, and the copies, that the signature calls for."""
        takes = primitive.takes
        return [
            self._operand(self.value(node), takes[min(place, len(takes) - 1)], self.site(span, node.span))
            for place, node in enumerate(nodes)
        ]

    def _operand(self, value: ir.Expression, wanted: str, site: ir.Site) -> ir.Expression:
        shape = value.shape
        if not wanted.endswith("?"):
            value = self.build.need(value, site)
        if (
            shape.holes
            and wanted[0] == "["
            and wanted.rstrip("?") not in ("[T]", "[K]")
            and "?]" not in wanted
        ):
            return self.shorthands.unless_none("each_present", value, site._replace(suspect=None))
        return self._copied(value, site.span) if wanted[0] == "T" else value

    def _operation(self, node: typed.Operation) -> ir.Expression:
        name, site = node.name, self.site(node.span)
        match name, node.operands:
            case "and" | "or", (left, right):
                return self._logic(name == "and", self.value(left), right, site)
            case "if", (test, yes, no):
                condition = self.value(test)
                if isinstance(condition, ir.Const):
                    return self.value(yes if condition.value else no)
                return self.build.choice(condition, self.value(yes), self.value(no), site, node.type)
            case "same", (value,):
                return self.value(value)
            case "present", (value,):
                return self.present(value, node.span)
        operands = self.operands(_primitive(name), node.operands, node.span)
        return self.shorthands.operation(name, site, node.type, operands)

    def _logic(
        self, is_and: bool, first: ir.Expression, right: typed.Expression, site: ir.Site
    ) -> ir.Expression:
        if isinstance(first, ir.Const):
            return self.value(right) if bool(first.value) == is_and else first
        second = self.value(right)
        if not is_and:
            return self.build.choice(first, TRUE, second, site, TRUTH)
        if not first.shape.none:
            return self.build.choice(first, second, FALSE, site, TRUTH)
        return self.build.named(
            first, lambda first: self.build.choice(first, second, first, site, TRUTH), site
        )

    def slot(self, node: typed.ZoneValue | typed.StateValue) -> ir.Expression:
        """The number of the slot that holds one zone or one variable."""
        slots, type = self.layout.slots[node.name], node.type if isinstance(node, typed.ZoneValue) else NUMBER
        if node.key is None:
            return constant(slots[None], type)
        site, key = self.site(node.span, node.key.span), self.present(node.key, node.span)
        if node.second_key:
            rows, columns = dict[Any, int](), dict[Any, int]()
            for (first, second), slot in slots.items():
                columns[second] = slot - rows.setdefault(first, slot)
            at = self.site(node.span, node.second_key.span)
            column = self.build.lookup(columns, self.present(node.second_key, node.span), at, NUMBER)
            return self.build.apply("offset", site, type, self.build.lookup(rows, key, site, NUMBER), column)
        if node.key.kind is Kind.TEAM and node.name == "score":
            slots = {team: slots[seats[0]] for team, seats in self.layout.members.items()}
        family = (self.ruleset.zones.get(node.name) or self.ruleset.variables[node.name]).family
        if family and family.per in ("player", "card") and node.key.kind is not Kind.TEAM and slots:
            first_key, first_slot = next(iter(slots.items()))
            return self.build.apply("offset", site, type, constant(first_slot - first_key), key)
        return self.build.lookup(slots, key, site, type)

    def variable_shape(self, name: str) -> Shape:
        variable = self.ruleset.variables[name]
        shape, slots = of_declared(variable.type), self.layout.slots[name].values()
        starts_as_none = any(self.layout.initial[slot] is None for slot in slots)
        return shape._replace(none=True) if starts_as_none else shape

    def _score(self, node: typed.StateValue, term: typed.Term) -> ir.Expression:
        """Worked out afresh, since its slots are brought up to date only when play rests."""
        build, site, score = self.build, self.site(node.span), self.function(term)
        if node.key is None:
            scores = (build.call(score, (constant(seat, PLAYER),), site) for seat in self.layout.seats)
            return build.apply("list", site, node.type, *scores)
        # Team 2's first member is seat 2.
        return build.call(score, (self.present(node.key, node.span),), site)

    def _variable(self, node: typed.StateValue) -> ir.Expression:
        if node.name == "score" and self.ruleset.score:
            return self._score(node, self.ruleset.score)
        variable, shape = self.ruleset.variables[node.name], self.variable_shape(node.name)
        is_masked = variable.seen_by != "everyone" or bool(variable.family and variable.family.per == "card")
        if node.key is None and variable.family:
            slots = list(self.layout.slots[node.name].values())
            whole = Shape(node.type, False, shape.none or shape.holes or is_masked, len(slots))
            return ir.Load(whole, constant(min(slots, default=0)), node.name, len(slots))
        return self.build.load(self.slot(node), shape._replace(none=shape.none or is_masked), node.name)

    def _column(self, node: typed.CardColumn) -> ir.Expression:
        if node.name not in self._columns:
            cells = (*(card.columns.get(node.name) for card in self.ruleset.cards), None)
            self._columns[node.name] = constant(cells, list_of(node.type))
        card = self.present(node.card, node.span)
        return self.build.apply("part", self.site(node.span), node.type, self._columns[node.name], card)

    def _lookup(self, node: typed.Lookup, cells: Any, *keys: typed.Expression) -> ir.Expression:
        build, site = self.build, self.site(node.span, keys[0].span)
        key = self.value(keys[0])
        if not keys[1:]:
            return build.lookup(cells, key, site, node.type)
        place = build.lookup({each: place for place, each in enumerate(cells)}, key, site, NUMBER)
        site = self.site(node.span, keys[1].span)

        def cell(place: ir.Expression, row: ir.Expression) -> ir.Expression:
            columns = [build.lookup(column, row, site, node.type) for column in cells.values()]
            return build.select(place, columns, site, node.type)

        row = self.value(keys[1])
        return build.named(place, lambda place: build.named(row, lambda row: cell(place, row), site), site)

    def _loops(self, node: typed.Comprehension, binders: Sequence[typed.Binder]) -> ir.Expression:
        build, binder, site = self.build, binders[0], self.site(node.span)
        items = self.present(binder.source, node.span)
        if items.shape.bound == 0:
            return constant(node.gather == "all", TRUTH) if node.gather else constant((), node.type)
        local = self.bind(binder.local, items.shape.item(binder.local.type))
        test = self.value(binder.test) if binder.test else None
        item = self._loops(node, binders[1:]) if binders[1:] else self.frozen(node.item)
        if not node.gather:
            return build.collect(local, items, test, item, site, splices=bool(binders[1:]))
        found = build.negation(item, site) if node.gather == "all" else item
        some = build.exists(local, items, build.choice(test or TRUE, found, FALSE, site, TRUTH), site)
        return build.negation(some, site) if node.gather == "all" else some

    def _ranked(self, node: typed.Ranked) -> ir.Expression:
        build, binder, site = self.build, node.binder, self.site(node.span)
        takes, items = OPERATIONS[node.name].takes, self.present(binder.source, node.span)
        if items.shape.bound == 0:
            return constant(() if node.name not in ("highest", "lowest") else None, node.type)
        local = self.bind(binder.local, items.shape.item(binder.local.type))
        if binder.test:
            items = build.collect(local, items, self.value(binder.test), get(local), site)

        def rank(items: ir.Expression) -> ir.Expression:
            keys = build.collect(local, items, None, self.frozen(node.key), site)
            given = zip((items, keys, *map(self.value, node.extra)), takes, strict=True)
            return build.apply(node.name, site, node.type, *(self._operand(*each, site) for each in given))

        return build.named(items, rank, site, "items")

    def _term(self, term: typed.Term) -> _Term:
        if term not in self._terms:
            before = self.work
            with self.apart({}):
                parameters = [
                    self.bind(each, of_anything(each.type, shared=True)) for each in term.parameters
                ]
                value = self.value(term.body)
            known, site = facts(value), ir.Site(term.body.span)
            is_short = self.work - before <= _LONGEST_WRITTEN_OUT and not (
                self.build.memos.keys(value) and known.cost >= _WORTH_A_CALL[len(known.inputs)]
            )
            function = cache(lambda: self.build.term("term", parameters, value, site))
            self._terms[term] = _Term(parameters, value, is_short, function)
        return self._terms[term]

    def function(self, term: typed.Term) -> ir.Function:
        return self._term(term).function()

    def later(self, term: typed.Term, arguments: Sequence[ir.Expression]) -> ir.Expression:
        """For a sentence that is only told. Most games come to few of them, and a simulation to none."""
        shape, site = of_anything(term.body.type), ir.Site(term.body.span)
        return ir.Later(shape, partial(self.function, term), tuple(arguments), site)

    def call(self, term: typed.Term, arguments: list[ir.Expression], span: Span) -> ir.Expression:
        lowered, site = self._term(term), self.site(span)
        if isinstance(lowered.value, ir.Const):
            return lowered.value
        if lowered.is_short and self._written_out < _MOST_WRITTEN_OUT:
            return self._write_out(term, lowered, arguments, site)
        return self._given(arguments, lambda given: self.build.call(lowered.function(), given, site), site)

    def _given(
        self,
        arguments: Sequence[ir.Expression],
        use: Callable[[list[ir.Expression]], ir.Expression],
        site: ir.Site,
        stays: Callable[[int], bool] = lambda place: False,
    ) -> ir.Expression:
        """Works out the arguments first, but for those that stay as they are."""

        def rest(given: list[ir.Expression]) -> ir.Expression:
            while len(given) < len(arguments) and stays(len(given)):
                given = [*given, arguments[len(given)]]
            if len(given) == len(arguments):
                return use(given)
            return self.build.named(arguments[len(given)], lambda one: rest([*given, one]), site)

        return rest([])

    def _write_out(
        self, term: typed.Term, lowered: _Term, arguments: list[ir.Expression], site: ir.Site
    ) -> ir.Expression:
        """Lowers the term afresh in place of its call, so that it folds with its arguments."""
        nodes = ir.expressions(lowered.value)
        uses = [node.local for node in nodes if isinstance(node, ir.Get)]
        loops = any(isinstance(node, ir.Collect | ir.Exists) for node in nodes)

        def stays(place: int) -> bool:
            known, count = facts(arguments[place]), uses.count(lowered.parameters[place])
            return (known.cost <= _CHEAP and not known.pays) or count <= (not loops)

        def body(given: list[ir.Expression]) -> ir.Expression:
            before = self.work
            with self.apart(dict(zip(term.parameters, given, strict=True)), (site.span, *site.used_at)):
                value = self.value(term.body)
            self._written_out += self.work - before
            return value

        return self._given(arguments, body, site, stays)

    def _worth(self, card: ir.Expression, site: ir.Site) -> ir.Expression:
        assert self.ruleset.card_value is not None
        return self.call(self.ruleset.card_value, [card], site.span)

    @cached_property
    def _matching_rule(self) -> ir.Function:
        rules, type = self.ruleset.rules, Type(Kind.RULE, optional=True)
        found, site = constant(None, type), ir.Site(self.ruleset.document.root.span)
        chain: ir.Expression = found
        with self.apart({}):
            for number, rule in reversed(list(enumerate(rules))):
                test, site = self.value(rule.values["when"]), ir.Site(rule.span)
                chain = self.build.choice(test, constant(number, type), chain, site, type)
        return self.build.term("matching_rule", (), chain, site)

    def _field(self, name: str, type: Type) -> ir.Function:
        """A function of the rule."""
        if name not in self._fields:
            build, rule, values = self.build, ir.Local("rule", Shape(Type(Kind.RULE))), []
            site = ir.Site(self.ruleset.document.root.span)
            for each in self.ruleset.rules:
                site = ir.Site(each.span)
                with self.apart({}):
                    value = self.frozen(each.values[name])
                    if name == "compare" and each.working:
                        holds = ir.Local("holds", value.shape)
                        told = get(holds), self.later(typed.Term((), each.working), ())
                        tell = ir.Tell("compared", (each,), told, 0, site, only_in_play=True)
                        body = ir.Set(holds, value), tell, ir.Return(get(holds))
                        value = build.call(build.function(each.name, (), body, value.shape, site), (), site)
                values.append(value)
            chosen = build.select(get(rule), values or [constant(None, type)], site, type)
            self._fields[name] = build.term(name, (rule,), chosen, site)
        return self._fields[name]
