"""Words that stand for several things: a card with copies, and a family of zones."""

from pathlib import Path

import pytest

from tests.tabletop.tabletop_tools import sit

GAME = """
name: Twins
players: 1
uses: standard-deck
cards: {standard: {only: {suit: [clubs]}, copies: 4}}
zones:
  deck: {seen_by: nobody}
  hand: {one_per: player, seen_by: owner}
  row: {one_per: 1 to 3, seen_by: everyone}
  cell: {one_per: 1 to 3, seen_by: everyone}
state:
  marked: {type: truth, one_per: card}
actions:
  take:
    pick: %s
    requires: {allowed: {rule: "%s", say: "Not that one."}}
steps:
  game: |
    %s
    1 chooses take
"""
HELD = "(KC_2, KC_3, QC_4, JC) => hand[1]"
ONE, TWO = '{card: "hand[1]"}', '{card: "hand[1]", also: "hand[1] - card"}'
SET, ROWS = '{cards: "1 to 3 of hand[1]"}', "{card: cards_in(row)}"
PLACES = '{card: "hand[1]", to: row + cell}'


def play(*typed, pick=ONE, rule="true", start=HELD):
    start = start.replace("; ", "\n    ")
    Path("twins.yaml").write_text(GAME % (pick, rule, start), encoding="utf-8")
    return sit("twins.yaml", typed=typed)


@pytest.mark.parametrize(
    ("pick", "typed", "played"),
    [
        *((ONE, [line], "take KC_2") for line in ("take KC", "kc", "king of clubs", "take ki")),
        (ONE, ["take KC_3"], "take KC_3"),
        (TWO, ["take KC also KC"], "take KC_2 also KC_3"),
        (TWO, ["take KC also KC_2"], "take KC_3 also KC_2"),
        (TWO, ["take KC", "QC"], "take KC_2 also QC_4"),
        (SET, ["take KC kc"], "take KC_2 KC_3"),
        (SET, ["take KC KC_2"], "take KC_2 KC_3"),
        (SET, ["3 3"], "take KC_2 KC_3"),
        (SET, ["3", "king", "done"], "take KC_2 KC_3"),
    ],
)
def test_a_plain_id_or_name_takes_any_copy(pick, typed, played):
    sitting = play(*typed, pick=pick)
    assert sitting.played == [played]


@pytest.mark.parametrize("pick", [ONE, SET])
def test_a_menu_lists_copies_in_one_zone_once(pick):
    assert play(pick=pick).all_said.count("(king of clubs)") == 1


def test_a_copy_that_is_not_held_is_refused_by_its_own_id():
    sitting = play("take KC_4")
    assert "There is no KC_4" in sitting.said[0]
    assert sitting.played == []


@pytest.mark.parametrize(
    ("pick", "rule"), [(ONE, "card.rank != K"), (SET, "all(c.rank != K for c in cards)")]
)
def test_a_refusal_is_about_the_copy_that_is_held(pick, rule):
    said = play("take KC", "king of clubs", pick=pick, rule=rule).said
    assert said[0].startswith("Not that one.") and said[1].startswith("Not that one.")


@pytest.mark.parametrize(
    ("start", "rule"),
    [
        ("KC => row[1], KC_2 => row[2]", "true"),
        ("(KC, KC_2) => row[1]; set marked[KC] to true", "true"),
        ("(KC, KC_2) => row[1]; set top(row[1]).reversed to true", "true"),
        ("(KC, KC_2) => row[1]", "count(above(card)) < 5"),
    ],
    ids=["zone", "value", "way up", "place"],
)
def test_copies_that_differ_are_asked_for_unless_the_id_says_which(start, rule):
    sitting = play("king of clubs", "kc", pick=ROWS, rule=rule, start=start)
    asked = sitting.said[0]
    assert asked.count("(king of clubs)") == 2
    assert sitting.played == ["take KC"]


def test_a_later_pick_decides_which_copy_is_meant():
    pick, start = "{card: cards_in(row), to: row}", "KC => row[1], KC_2 => row[2]"
    sitting = play("take KC to row 1", pick=pick, rule="to != card.zone", start=start)
    assert sitting.played == ["take KC_2 to row[1]"]


def test_a_family_of_zones_asks_which_or_takes_the_only_one():
    sitting = play("take JC to cell", "2", pick=PLACES)
    asked = sitting.said[0]
    assert asked.count("cell[") == 3 and "row[" not in asked
    assert sitting.played == ["take JC to cell[2]"]
    for line in ("take JC to cell", "take JC to 3"):
        sitting = play(line, pick=PLACES, rule="to in (row[1], cell[3])")
        assert sitting.played == ["take JC to cell[3]"]


@pytest.mark.parametrize("line", ["take JC to cell", "take QC to cell", "take QC to ro"])
def test_a_family_with_no_legal_zone_is_refused_by_the_rule(line):
    sitting = play(line, pick=PLACES, rule="to in row and card.rank != Q")
    said = sitting.said[0]
    assert said.startswith("Not that one.")
    assert sitting.played == []


def test_moves_shows_what_lies_behind_the_menu():
    start = "(KC, QC, JC, TC, 9C) => hand[1]"
    said = play("moves", pick=PLACES, rule="card.rank != K or to in cell", start=start).said[0]
    assert "take KC (king of clubs) to cell[1], cell[2] or cell[3]\n" in said
    assert "take QC (queen of clubs) to row[1], row[2], row[3], cell[1], cell[2] or cell[3]" in said


def test_moves_never_lists_hundreds():
    said = play("moves", pick="{number: 1 to 50, times: 1 to 900}").said[0].partition("You can type:")[2]
    assert "take 16 times 1, 2," in said and "13 or 887 more" in said and "and 34 more" in said
    assert "take 17" not in said
