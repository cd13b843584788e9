"""Each file in examples/ is a tiny ruleset whose own examples say what it must do."""

from functools import cache
from pathlib import Path

import pytest

from cardwright.interpreter import load
from cardwright.interpreter.examples import Examples, _give
from cardwright.interpreter.layout import FIXED_ROLLS, SEED, STACK
from cardwright.interpreter.lowering import builder
from cardwright.interpreter.lowering.passes import memos
from cardwright.interpreter.machine import Machine
from tests.rulesets.game_tools import position

FILES = sorted(Path(__file__).with_name("examples").glob("*.yaml"))
each_file = pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)


@cache
def examples_of(path):
    return Examples(load(path).ruleset)


def assert_all_pass(examples):
    assert examples.ruleset.examples
    failures = [each.render() for name in examples.ruleset.examples for each in examples.failures(name)]
    if failures:
        pytest.fail("\n".join(failures), pytrace=False)


@each_file
def test_the_examples_pass(path):
    assert_all_pass(examples_of(path))


@each_file
def test_they_pass_when_nothing_is_worked_out_before_play(path, monkeypatch):
    monkeypatch.setattr(builder.Builder, "_folded", lambda self, node, site: node)
    monkeypatch.setattr(memos.Memos, "keys", lambda self, node: [])
    monkeypatch.setattr(builder, "hoisted", lambda node: node)
    assert_all_pass(Examples(examples_of(path).ruleset))


@each_file
def test_a_quiet_game_gets_to_the_same_place(path):
    examples = examples_of(path)
    for name, (_, entry) in examples.ruleset.examples.items():
        game = examples.start(name)
        rules, state = game.rules, game.machine.state
        give = lambda state, rules=rules, entry=entry: _give(rules.quiet, entry, state)  # noqa: E731
        quiet = Machine.start(rules.quiet, state[SEED], state[STACK], give, state[FIXED_ROLLS])
        for action in game.history:
            offered = {rules.action(c.action, pick): (c, pick) for c, picks in quiet.offers for pick in picks}
            quiet.take(*offered[action])
        assert position(quiet) == position(game.machine), name
