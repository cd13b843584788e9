"""The sentence that tells of a change to a variable."""

from typing import Any

from ...dsl.base.numbers import write_number
from ...dsl.base.wording import amount
from ...dsl.model.types import CARD, PLAYER, TEAM
from .sentences import Writer
from .values import Values, typed_text


def change_text(values: Values, slot: int, old: Any, new: Any) -> str:
    """For those who see the variable."""
    cell, write = values.layout.variables[slot], Writer(values).write
    variable = values.ruleset.variables[cell.declared]
    per = variable.family.per if variable.family else None
    keys = [key for key in (cell.first_key, cell.key) if key is not None]
    holder = {"player": PLAYER, "team": TEAM, "card": CARD}.get(per or "")
    who = write(keys.pop(0), holder) if holder else ""
    which = f" ({typed_text(keys)})" if keys else ""
    name = variable.name.replace("_", " ") + which
    if not variable.told:
        subject = f"{who}'s {name}" if who else name[:1].upper() + name[1:]
        return f"{subject}: from {write(old, variable.type)} to {write(new, variable.type)}."
    change = f"{'gains' if new > old else 'loses'} {amount(abs(new - old), variable.told)}"
    return f"{who or f'The {name}'} {change}{which if who else ''}, and has {write_number(new)}."
