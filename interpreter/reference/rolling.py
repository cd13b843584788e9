"""Drawing one item of a list, by chance or as it was fixed beforehand."""

from collections.abc import Sequence
from typing import Any

from ...dsl.base.diagnostics import shortened
from ...dsl.model.types import Type
from .. import chance
from ..errors import RollError
from ..layout import FIXED_ROLLS, ROLLS, SEED, State
from ..view.values import Values, plain, typed_text

UNFIXED = ...
"""Among fixed rolls, one that is left to chance."""
_MOST_LISTED = 12


def rolled_place(values: Values, state: State, items: Sequence[Any], type: Type) -> int:
    event = state[ROLLS]
    state[ROLLS] += 1
    if event >= len(state[FIXED_ROLLS]) or state[FIXED_ROLLS][event] is UNFIXED:
        return chance.roll(len(items), state[SEED], event)
    fixed = state[FIXED_ROLLS][event]
    if fixed in items:
        return items.index(fixed)
    names = [typed_text(values.public(item, type)) for item in items]
    for spelt in (str, plain):
        if spelt(str(fixed)) in (spellings := list(map(spelt, names))):
            return spellings.index(spelt(str(fixed)))
    choices = sorted(set(names), key=lambda name: (len(name), name))
    listed = ", ".join(choices[:_MOST_LISTED]) + ", ..." * (len(choices) > _MOST_LISTED)
    error = RollError(f'roll {event + 1} is fixed as "{shortened(str(fixed))}", but it is from {listed}')
    error.place = event
    raise error
