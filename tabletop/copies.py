"""Cards that a ruleset makes several of, and when a player has no reason to tell them apart."""

from collections.abc import Hashable

from ..dsl.model.ruleset import Ruleset
from ..interpreter import Game
from ..interpreter.view.masks import masked

_ASKING_FOR_PLACES = {"above", "below", "position"}


def originals(ruleset: Ruleset) -> dict[int, int]:
    """For each card that has copies, and each of those, the one with the plain id."""
    return {n: card.first_copy for n, card in enumerate(ruleset.cards) if card.first_copy is not None}


def alike(game: Game) -> dict[int, int]:
    """For each copy that the actor sees, the first that lies in the same zone and in the same way."""
    layout, ruleset = game.machine.program.layout, game.rules.ruleset
    copies = originals(ruleset)
    if not copies:
        return {}
    seen = masked(layout, game.machine.state, game.actor)
    values: dict[int, list[str]] = {card: [] for card in copies}
    for slot, card in layout.card_values.items():
        if card in copies:
            values[card].append(repr(seen[slot]))
    firsts: dict[Hashable, int] = {}
    found = {}
    for card, original in copies.items():
        if (zone := seen[layout.where + card]) is None:
            continue
        cell = layout.zones[zone]
        is_held = cell.owner is not None or ruleset.zones[cell.declared].shown_in_order
        if is_held or not ruleset.operations & _ASKING_FOR_PLACES:
            origin = seen[layout.origin + card] if cell.owner is None else None
            lie = zone, origin, seen[layout.reversed + card], seen[layout.shown + card] == layout.everyone
            found[card] = firsts.setdefault((original, lie, *values[card]), card)
    return found
