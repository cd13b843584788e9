"""One lowered ruleset as the text of a WebAssembly module, which imports nothing."""

from inspect import isfunction
from typing import Any

from ...dsl.model.types import Kind
from ..errors import Unsuited
from ..layout import FIRST_ZONE
from ..lowering import ir
from ..lowering.lowered import Lowered
from ..lowering.passes.flattening import size
from .assembly import Frame
from .image import Encoded, Image, Unrepresentable
from .runtime import batches, core, positions, search
from .translator import Translator, is_marked
from .writer import Writer

# In nodes of the IR. Compiling takes time, and for one function more than in proportion.
_LARGEST_FUNCTION = 8_000
_LARGEST_MODULE = 100_000
_MOST_MEMORY = 2**28
_PAGE = 2**16

INPUT = core.Buffer("input", lambda game: 2**18)
"""Where the host puts the lists that it passes in."""


class Module:
    """Raises Unsuited."""

    def __init__(self, lowered: Lowered) -> None:
        if lowered.compares_sentences:
            raise Unsuited("the rules compare sentences")
        self._lowered = lowered
        self._numbers: dict[ir.Function, int] = {}
        self._functions: list[ir.Function] = []
        self.image = Image(self._number)
        self.game = self._facts()
        try:
            self.text = self._write()
        except Unrepresentable:
            raise Unsuited("a variable starts at a number that is too large or too fine") from None

    def _number(self, function: ir.Function) -> int:
        if function not in self._numbers:
            self._numbers[function] = len(self._functions)
            self._functions.append(function)
        return self._numbers[function]

    def _write(self) -> str:
        translator, written, total = Translator(self.game, self.image), [], 0
        translator.address(INPUT)
        for exporter in (batches, positions, search):
            for function in vars(exporter).values():
                if getattr(function, "__module__", "") == exporter.__name__ and _is_export(function):
                    translator.call(Frame(), function, ())
        written += translator.functions()  # these say which functions of the IR are used
        for function in self._functions:
            nodes = size(function.body)
            total += nodes
            if nodes > _LARGEST_FUNCTION or total > _LARGEST_MODULE or self.image.size > _MOST_MEMORY:
                raise Unsuited("the ruleset is too large for native code")
            written.append(Writer(translator, lambda callee: f"$f{self._number(callee)}").function(function))
        written += translator.functions()
        pages = self.image.size // _PAGE + 1
        table = " ".join(f"$f{number}" for number in range(len(self._functions)))
        parts = [
            f'(memory (export "memory") {pages} {pages})',
            f"(table funcref (elem {table}))",
            *(f"(global {name} (mut i64) (i64.const 0))" for name in sorted(translator.registers)),
            *written,
            self.image.text(),
        ]
        return "(module\n" + "\n".join(parts) + ")"

    def _facts(self) -> core.Game:
        lowered, layout, ruleset = self._lowered, self._lowered.layout, self._lowered.layout.ruleset
        zones, places = layout.zones, {name: place for place, name in enumerate(ruleset.actions)}
        sides, estimate = layout.sides, ruleset.estimate
        initial = list(layout.initial)
        initial[layout.zone_slots] = [Encoded(self.image.room(layout.hidden_card)) for _ in zones]

        def by_zone(values: Any) -> tuple[Any, ...]:
            return (None,) * FIRST_ZONE + tuple(values)

        return core.Game(
            players=len(layout.seats),
            teams=len(layout.members),
            everyone=layout.everyone,
            cards=layout.hidden_card,
            first_zone=FIRST_ZONE,
            zones_end=layout.zone_slots.stop,
            sight=layout.sight,
            where=layout.where,
            shown=layout.shown,
            reversed=layout.reversed,
            origin=layout.origin,
            first_variable=layout.variable_slots.start,
            first_local=layout.first_local,
            initial=tuple(initial),
            initial_piles=tuple(layout.initial[layout.zone_slots]),
            owners=by_zone(cell.owner for cell in zones.values()),
            audiences=by_zone(map(layout.owners_of, zones)),
            seen_by=by_zone(cell.seen_by for cell in zones.values()),
            is_hand=by_zone(ruleset.zones[cell.declared].is_hand for cell in zones.values()),
            secrets=tuple(
                (slot, cell.seen_by, layout.card_values.get(slot))
                for slot, cell in layout.variables.items()
                if cell.seen_by != layout.everyone or slot in layout.card_values
            ),
            card_arguments=tuple(
                (slot, local.type.is_cards)
                for local, slot in layout.arguments.items()
                if local.type.innermost.kind is Kind.CARD
            ),
            first_block=lowered.first_block,
            blocks=tuple(lowered.blocks),
            decisions=tuple(
                tuple(
                    (offer, take, places[a.name], a.last_resort, a.patience or None)
                    for a, offer, take in each.choices
                )
                for each in lowered.decisions
            ),
            most_choices=max(len(each.choices) for each in lowered.decisions),
            has_last_resorts=any(action.last_resort for action in ruleset.actions.values()),
            bots=tuple(
                tuple(lowered.rating(bot, action) for action in ruleset.actions.values())
                for bot in ruleset.bots.values()
            ),
            bots_ask_origins=any(map(lowered.asks_origins, ruleset.bots.values())),
            reported=(*layout.slots["score"].values(), *layout.counters.values()),
            measures=tuple(
                lowered.function(part)
                for each in ruleset.measures.values()
                for part in (each.value, each.by)
                if part
            ),
            all_cards=tuple(range(layout.hidden_card)),
            faces=ruleset.likenesses or tuple(range(layout.hidden_card)),
            sides=sides,
            rivals=tuple(
                tuple(other for side in sides if seat not in side for other in side)
                for seat in (0, *layout.seats)
            ),
            estimate=estimate and lowered.function(estimate.body, estimate.parameters),
            lowest_wins=ruleset.lowest_wins,
            is_won_by_scores=ruleset.is_won_by_scores,
            is_sealed=tuple(each.sealed for each in lowered.decisions),
            is_secret=tuple(action.seen_by == "owner" for action in ruleset.actions.values()),
            places=len(lowered.places),  # last, since lowering a bot or a measure may add some
        )


def _is_export(function: Any) -> bool:
    return isfunction(function) and is_marked(function, core.export)
