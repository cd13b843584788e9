"""How a random bot chooses. Every build must choose alike, so it is written once."""

from collections.abc import Sequence
from typing import Any, TypeVar

from ..dsl.model.ruleset import Action

T = TypeVar("T")


def willing(actions: Sequence[Action], stalled: int) -> list[int]:
    """The places of the actions without the last resorts; or only of a last resort, if its time has come."""
    places = range(len(actions))
    ordinary = [place for place in places if not actions[place].last_resort]
    if len(ordinary) == len(actions):
        return ordinary
    due = [place for place in places if stalled >= (actions[place].patience or stalled + 1)]
    return due or ordinary or list(places)


def draw(offers: Sequence[tuple[T, Sequence[Any]]], number: float) -> tuple[T, Any]:
    """An offer uniformly, and then one of its picks uniformly, both by one number from 0 up to 1."""
    drawn = number * len(offers)
    offer, picks = offers[int(drawn)]
    return offer, picks[int(drawn % 1 * len(picks))]
