"""Runs a few steps of a shipped ruleset on chosen cards, through a variant that replaces its `game`."""

from textwrap import indent

from cardwright.interpreter import load
from cardwright.interpreter.machine import Machine


def with_steps(folder, game, steps, **settings):
    path = folder / f"{game}-position.yaml"
    path.write_text(f"extends: {game}\nsteps:\n  game: |\n{indent(steps, '    ')}\n", encoding="utf-8")
    return load(path, **settings)


def scores_with(rules, cards):
    """The scores when the steps have run, with these cards on top after the first shuffle."""
    return Machine.start(rules.quiet, 0, rules.read_stack([cards])).scores
