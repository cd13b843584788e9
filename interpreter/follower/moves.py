"""Finds, in a guess, the move that a seat saw."""

from collections.abc import Sequence
from typing import Any

from ...dsl.model.types import Kind
from ..errors import Fault
from ..fuel import refuel
from ..layout import ACTOR, DECISION, PLAYER, State
from ..machine import Machine
from ..probe import as_tuple
from ..program import Choice, Program
from .record import UNSEEN, Legal, Move, Step, Viewpoint, is_partly_unseen


class NoSuchMove(Exception):
    """The guess does not ask for the move that was seen."""


def offered(choice: Choice, state: State) -> Sequence[Any]:
    """A rule that fails allows nothing."""
    refuel(state)
    try:
        return choice.offer(state, state[ACTOR], state[PLAYER])
    except Fault:
        return ()


def chosen(
    machine: Machine, viewpoint: Viewpoint, step: Step, move: Move, number: float
) -> tuple[Choice, Any]:
    """A move that was seen is made, legal here or not. What was hidden about it is drawn by the number."""
    choices = machine.program.decisions[machine.state[DECISION]].choices
    asked = [choice for choice in choices if move.action is None or choice.action is move.action]
    if asked and move.is_known and not viewpoint.has_copies:
        return asked[0], move.pick
    offers = [(choice, _fitting(viewpoint, move, offered(choice, machine.state))) for choice in asked]
    if offers := [offer for offer in offers if offer[1]]:
        return machine.random_choice(number, offers)
    if asked and move.is_known:
        return asked[0], _with_copies(viewpoint, machine.state, step, move).pick
    raise NoSuchMove


def _fitting(viewpoint: Viewpoint, move: Move, picks: Sequence[Any]) -> Sequence[Any]:
    action = move.action
    if action is None:
        return picks
    if len(move.picks) == 1 and isinstance(move.pick, tuple) and set(move.pick) == {UNSEEN}:
        return [pick for pick in picks if len(pick) == len(move.pick)]  # the commonest, and there may be many
    pairs = zip(picks, viewpoint.picks(action, picks), strict=True)
    return [pick for pick, faces in pairs if all(map(_could_be, move.picks, as_tuple(action, faces)))]


def _could_be(seen: Any, value: Any) -> bool:
    if not is_partly_unseen(seen):
        return bool(seen == value)
    return seen is UNSEEN or (
        len(seen) == len(value)
        and all(face is UNSEEN or seen.count(face) <= value.count(face) for face in seen)
    )


def _with_copies(viewpoint: Viewpoint, state: State, step: Step, move: Move) -> Move:
    """For each face, a copy from where the step showed one."""
    assert move.action is not None
    used: list[int] = []

    def copy_of(face: Any) -> Any:
        if not isinstance(face, int):
            return face and tuple(map(copy_of, face))
        zones = [
            each.source for each in step.sightings if any(seen and seen[0] == face for seen in each.cards)
        ]
        copies = [card for zone in zones for card in state[zone] if viewpoint.faces[card] == face]
        used.append(next((card for card in (*copies, *viewpoint.copies[face]) if card not in used), face))
        return used[-1]

    pairs = zip(move.action.picks, move.picks, strict=True)
    picks = (copy_of(pick) if each.local.type.innermost.kind is Kind.CARD else pick for each, pick in pairs)
    return move._replace(picks=tuple(picks))


def own_picks(program: Program, viewpoint: Viewpoint, state: State, moves: Legal) -> list[list[Any]] | None:
    """The seat's picks, with the guess's copies in place of their faces."""
    if not viewpoint.has_copies:
        return None
    state = state[:]
    if state[ACTOR] != viewpoint.seat:  # others have yet to seal their choices
        state[ACTOR] = state[PLAYER] = viewpoint.seat
    offers = {choice.action: offered(choice, state) for choice in program.decisions[state[DECISION]].choices}
    found = []
    for action, faces in moves:
        picks = offers.get(action, ())
        own = dict(zip(viewpoint.picks(action, picks), picks, strict=True))
        found.append([own.get(each, each) for each in faces])
    return found
