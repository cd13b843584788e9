import pickle
from pathlib import Path

import pytest

from cardwright.interpreter import RulesetError, load
from tests.interpreter.back_ends import assert_back_ends_agree

GAME = Path(__file__).with_name("language") / "examples" / "sizes.yaml"


def test_both_back_ends_and_a_pickle_have_the_sizes_that_were_set():
    rules = load(GAME, {"piles": 4, "supply": 7}, players=3)
    assert_back_ends_agree(rules, 1, 10)
    zones = pickle.loads(pickle.dumps(rules)).start(0).view()["zones"]
    assert [len(cards) for cards in zones.values()] == [9, 6, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("piles", 0, "at least one"),
        ("piles", 10**18, "more than 2,000 zones"),
        ("supply", -1, "comes to -1"),
        ("supply", 10**18, "more than 2,000 cards"),
    ],
)
def test_a_size_that_cannot_be_names_the_setting(name, value, words):
    with pytest.raises(RulesetError) as caught:
        load(GAME, {name: value})
    first = caught.value.diagnostics[0]
    assert words in first.message and f"with {name} = {value}" in first.notes
