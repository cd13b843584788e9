"""What the tests of whole games share."""

from functools import cache

from cardwright.interpreter import load


@cache
def rules_of(name, players=None, **options):
    return load(name, options, players)


def position(machine):
    """All of a machine that both builds keep."""
    layout, state = machine.program.layout, machine.state
    return {
        "zones": state[layout.zone_slots],
        "variables": state[layout.variable_slots],
        "actor": machine.actor,
        "offers": [(choice.action.name, list(picks)) for choice, picks in machine.offers],
        "winners": machine.winners,
        "fired": machine.fired(),
        "counts": (machine.decisions, machine.choices),
    }
