import re

from cardwright.interpreter import load
from tests.tabletop.tabletop_tools import sit, sit_at_tiny, tiny, words


def test_the_default_table_shows_what_the_seat_sees_with_its_hand_sorted():
    sitting = sit_at_tiny()
    assert "deck: (46 cards)\nhand[1]: QD QH KS\nhand[2]: (3 cards)\nmiddle: -\n" in sitting.all_said
    assert "secret[1]: 41   secret[2]: ?" in sitting.all_said


def test_open_play_shows_even_what_the_display_leaves_out():
    file = tiny(("rulebook:", 'display: {table: "Middle: {middle}"}\nrulebook:'))
    sitting = sit_at_tiny(file=file, is_open=True)
    assert (
        "hand[2]: 9C 3H 2S" in sitting.all_said
        and "secret[2]: 41" in sitting.all_said
        and "\ndeck: " in sitting.all_said
    )


def test_the_end_says_who_won_and_why_and_gives_the_seed():
    ending = "The hands are empty. Seat 1 (you) wins.\nScores. Seat 1: 37, Seat 2: 14.\nThe seed was 1.\n"
    assert ending in sit_at_tiny("1", "1", "1").all_said


def test_the_default_table_joins_empty_zones_and_keeps_each_value_with_its_name():
    boxes = "  box: {one_per: 1 to 9, seen_by: everyone}\nstate:\n  stake: {type: number, one_per: 1 to 16}\n"
    sitting = sit_at_tiny(
        file=tiny(("state:\n", boxes), ("    repeat size", "    AC => box[3]\n    repeat size"))
    )
    assert "\nbox[1]: -\nbox[2]: -\nbox[3]: AC\nbox[4] to box[9]: -\n" in sitting.all_said
    assert all(f"stake[{number}]: 0" in sitting.all_said for number in range(1, 17))


def test_the_tree_names_every_path_once():
    table = words(sit("royal-game", seats="human,random").opening).partition("Seat 1's pack")[0]
    rows = {int(number): row for number, row in re.findall(r"(\d+): (.*)", table)}
    paths = load("royal-game").ruleset.tables["paths"].cells
    assert table.count("→") == len(paths["trump"]) == 21
    for trump, higher in paths["higher"].items():
        assert f"{trump}→{paths['lower'][trump]}" in rows[higher].replace("Hanged Man", "HangedMan")
