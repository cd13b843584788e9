"""Cards that a ruleset makes several of, and when a player has no reason to tell them apart."""

from collections.abc import Hashable

from ...dsl.model.ruleset import Ruleset
from ...interpreter import Game
from ...interpreter.engine import Board, Position

_ASKING_FOR_PLACES = {"above", "below", "position"}


def originals(ruleset: Ruleset) -> dict[int, int]:
    """For each card that has copies, and each of those, the one with the plain id."""
    return {n: card.first_copy for n, card in enumerate(ruleset.cards) if card.first_copy is not None}


def alike(game: Game) -> dict[int, int]:
    """For each copy that the actor sees, the first that lies in the same zone and in the same way."""
    ruleset = game.rules.ruleset
    if not (copies := originals(ruleset)):
        return {}
    zones, seen = Board(game.rules).zones, Position(game).seen_by(game.actor)
    values = [
        {reading.cell.key: repr(reading.value) for reading in seen.variable(name)}
        for name, variable in ruleset.variables.items()
        if variable.family and variable.family.per == "card"
    ]
    firsts: dict[Hashable, int] = {}
    found = {}
    for card, original in copies.items():
        if ruleset.cards[card].is_alike:
            found[card] = original
            continue
        if (lie := seen.lie(card)) is None:
            continue
        cell = zones[lie.zone]
        is_held = cell.owner is not None or ruleset.zones[cell.declared].shown_in_order
        if is_held or not ruleset.operations & _ASKING_FOR_PLACES:
            lie = lie if cell.owner is None else lie._replace(origin=None)
            found[card] = firsts.setdefault((original, lie, *(each[card] for each in values)), card)
    return found
