"""Playing on natively from a state of the reference."""

import pytest

from cardwright.interpreter import load
from cardwright.interpreter.layout import SEED, mask
from cardwright.interpreter.machine import Machine
from cardwright.interpreter.native.positions import Try, play_on


def tries(rules, machine, lucks):
    names = list(rules.ruleset.actions)
    return [
        Try(names.index(choice.action.name), pick, luck)
        for choice, picks in machine.offers
        for pick in picks
        for luck in lucks
    ]


@pytest.mark.parametrize("name", ["leduc-poker", "cribbage", "scopa"])
def test_one_move_leads_where_it_does_in_the_reference(name):
    rules = load(name)
    machine = Machine.start(rules.quiet, 1)
    for _ in range(30):
        expected = []
        for choice, pick in ((choice, pick) for choice, picks in machine.offers for pick in picks):
            after = machine.clone()
            after.state[SEED] = 7
            after.take(choice, pick)
            expected.append((after.over, mask(after.winners), after.scores))
        endings = play_on(rules.native, machine.state, tries(rules, machine, [7]), [None] * rules.players, 1)
        assert [(each.is_over, each.winners, each.scores) for each in endings] == expected
        machine.play_randomly(lambda: 0.6, 1)


def test_the_same_luck_gives_the_same_game():
    rules = load("hearts", {"hands": 2, "passing": "none"})
    machine = Machine.start(rules.quiet, 1)
    first, other, again = play_on(
        rules.native, machine.state, tries(rules, machine, [1, 2, 1]), [None] * 4, 999
    )
    assert first == again != other and first.is_over and first.winners


def test_a_try_that_traps_leaves_the_others():
    rules = load("kuhn-poker")
    machine = Machine.start(rules.quiet, 1)
    some = [Try(99, (), 1), *tries(rules, machine, [1])]
    assert [each is None for each in play_on(rules.native, machine.state, some, [None] * 2, 9)] == [
        True,
        False,
        False,
    ]
