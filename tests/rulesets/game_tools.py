"""What the tests of whole games share."""

from functools import cache
from importlib.resources import files

from cardwright.interpreter import Rules, load


@cache
def rules_of(name, players=None, **options):
    """Each ruleset is read once, whatever its options."""
    return Rules(rules_of(name).ruleset, options, players) if players or options else load(name)


def position(machine):
    """All of a machine that is the same whether it is loud or quiet."""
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


def random_action(game, chance):
    """A name uniformly, last resorts too, and then one of its actions."""
    legal = game.legal()
    name = chance.choice(list(dict.fromkeys(action.name for action in legal)))
    return chance.choice([action for action in legal if action.name == name])


def seen_by(rules, zone, seat):
    """Whether a zone, by its public name, is declared to be seen by a seat."""
    name, _, key = zone.rstrip("]").partition("[")
    declared = rules.ruleset.zones[name]
    if declared.seen_by in ("everyone", "nobody"):
        return declared.seen_by == "everyone"
    team_of = rules.loud.layout.team_of
    if declared.family.per == "team":
        return team_of[seat] == int(key)
    return team_of[seat] == team_of[int(key)] if declared.seen_by == "team" else seat == int(key)


def edited_copy(name, folder, old, new):
    """A shipped ruleset copied to another folder, with one piece of its text changed."""
    text = files("cardwright.rulesets").joinpath(f"{name}.yaml").read_text(encoding="utf-8")
    assert text.count(old) == 1
    path = folder / "copy.yaml"
    path.write_text(text.replace(old, new), encoding="utf-8")
    return path
