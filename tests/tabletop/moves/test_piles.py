import pytest

from tests.tabletop.tabletop_tools import sit, solo

TOPS = "3S 4C 5C 6C 7C 8C 9C 2H TC JC QC KC AC 3C 4D 5D 6D 7D 7H"
"""The 3S tops column 1, the 2H column 2, the 3C column 3 and the 7H column 4."""


@pytest.mark.parametrize(
    ("typed", "column"),
    [("move 2H to 3S", 1), ("2h 3c", 3), ("move 2H onto the 3 of spades", 1), ("move 2H to column 3", 3)],
)
def test_a_card_stands_for_the_pile_that_it_tops(typed, column):
    assert sit("klondike", [typed], stack=TOPS).played == [f"move 2H to {column}"]


def test_a_card_that_is_covered_or_hidden_or_takes_no_such_card_is_refused():
    sitting = sit(
        "klondike", ["move 2H to 7 of hearts", "move 2H to 4C", "2H 3S", "move 2H to 3S"], stack=TOPS
    )
    assert sitting.said[0].startswith("The 7 of hearts takes only the next lower rank")
    assert sitting.said[1].startswith("You see no column with 4C on top.")
    assert sitting.said[3].startswith("You see no column with 3S on top.") and len(sitting.played) == 1


def test_a_card_stands_for_a_zone_but_not_for_a_number_that_selects_none():
    actions = '  put: {pick: {card: hand, to: "(hand, away)"}, do: card => to}\n'
    actions += "  bid: {pick: {card: hand, sum: 1 to 7}}"
    sitting = sit(
        solo(actions, "repeat 9: 1 chooses put or bid"), ["put 2C away", "bid 3C 2C", "put 3C on 2C"]
    )
    assert sitting.played == ["put 2C to away", "put 3C to away"]
