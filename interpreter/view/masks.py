"""What one seat sees now."""

from itertools import compress
from typing import Any

from ..layout import (
    ACTOR,
    BEST_PROGRESS,
    FIXED_ROLLS,
    ROLLS,
    SEED,
    STACK,
    STALLED,
    TRACE,
    Layout,
    State,
    sees,
)
from .events import without_positions
from .sentences import cards_in
from .values import Values


def masked(layout: Layout, state: State, seat: int | None) -> State:
    """A state that holds only what the seat sees. Whatever is worked out from it gives nothing away.

    Where cards were played from is known only from the events. In a game that keeps none, it is left out.
    """
    seen = layout.copy(state)
    seen[TRACE] = None
    if seat is None:
        return seen
    del seen[layout.first_local :]
    for slot in (SEED, STACK, ROLLS, FIXED_ROLLS, BEST_PROGRESS, STALLED, *layout.counters.values()):
        seen[slot] = None
    hidden, own, trace = layout.hidden_card, 1 << seat, state[TRACE]
    # Of who else sees something, a seat knows only what the ruleset declares, and what is open to all.
    for card in compress(range(hidden), state[layout.shown : layout.shown + hidden]):
        if state[layout.shown + card] != layout.everyone:
            seen[layout.shown + card] &= own
    for card in compress(range(hidden), state[layout.origin : layout.origin + hidden]):
        if not (trace and trace.origins.is_known(card, seat)):
            seen[layout.origin + card] = None
    for zone, cell in layout.zones.items():
        if state[layout.sight + zone] != layout.everyone:
            seen[layout.sight + zone] &= own | cell.seen_by
        if sees(seat, state[layout.sight + zone]):
            continue
        cards = seen[zone]
        for place, card in enumerate(cards):
            if not sees(seat, state[layout.shown + card]):
                cards[place] = hidden
                for facts in (layout.where, layout.shown, layout.reversed, layout.origin):
                    seen[facts + card] = state[facts + hidden]
        if layout.ruleset.zones[cell.declared].is_hand:
            seen[zone] = without_positions(cards, hidden)
    for slot, cell in layout.variables.items():
        if not sees(seat, cell.seen_by):
            seen[slot] = None
        elif not sees(seat, layout.value_seers(state, slot)):
            seen[slot] = layout.initial[slot]
    for local, slot in layout.arguments.items():
        cards = cards_in(state[slot], local.type)
        if seat != state[ACTOR] or not all(sees(seat, layout.seers(state, card)) for card in cards):
            seen[slot] = None
    return seen


def view(values: Values, state: State, seat: int | None) -> dict[str, dict[str, Any]]:
    layout, declared = values.layout, values.ruleset.variables
    seen = masked(layout, state, seat)

    def card(number: int) -> str | None:
        return (
            None if number == layout.hidden_card else values.oriented(number, seen[layout.reversed + number])
        )

    return {
        "zones": {cell.name: [card(number) for number in seen[zone]] for zone, cell in layout.zones.items()},
        "state": {
            cell.name: values.public(seen[slot], declared[cell.declared].type)
            for slot, cell in layout.variables.items()
            if slot not in layout.card_values or seen[slot] != layout.initial[slot]
        },
    }
