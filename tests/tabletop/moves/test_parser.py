from pathlib import Path

import pytest

from cardwright.interpreter import load
from tests.tabletop.tabletop_tools import sit, sit_at_tiny, solo

PASSING = "  give: {pick: {cards: 3 of hand}, do: cards => away}"
ROYAL = {"seats": "human,random", "stack": "S1 D2 S11 D3 H14 D4 Aeon D5 Adjustment D6"}


@pytest.mark.parametrize(
    "line", ["play KS", "PLAY ks", "ks", "King of Spades", "the king of spades", "k", "pl king", "3", " 3) "]
)
def test_a_move_has_many_spellings(line):
    sitting = sit_at_tiny(line)
    assert sitting.played[0] == "play KS"


def test_what_is_ambiguous_is_asked_for():
    sitting = sit_at_tiny("queen", "2")
    assert "QD" in sitting.said[0] and "QH" in sitting.said[0] and "KS" not in sitting.said[0]
    assert sitting.played[0] == "play QH"


def test_a_word_that_begins_a_card_and_a_command_does_neither():
    sitting = sit_at_tiny("q")
    assert "could be a move, or quit" in sitting.said[0]
    assert sitting.played == []


def test_enter_takes_the_only_move_and_no_other():
    sitting = sit_at_tiny("", "KS", "QH", "")
    assert "more than one choice" in sitting.said[0]
    assert sitting.played[::2] == ["play KS", "play QH", "play QD"]


def test_a_bare_number_is_the_menus_and_never_a_place():
    game = solo("  go: {pick: {place: 4 to 6}}", "repeat 2: 1 chooses go")
    sitting = sit(game, typed=["5", "1", "go 6"])
    assert 'which has 1 to 3. Did you mean "go 5"?' in sitting.said[0]
    assert sitting.played == ["go 4", "go 6"]


def test_a_number_is_never_the_beginning_of_a_card():
    sitting = sit(solo("  put: {pick: {card: hand}}", "1 chooses put"), typed=["put 3", "9"])
    assert "A menu number stands alone" in sitting.said[0]
    assert sitting.played == []


@pytest.mark.parametrize(
    "typed",
    [
        ["1", "1", "2"],
        ["1 2 4"],
        ["give 5c 2C, 3c"],
        ["2c", "3 of clubs", "5C"],
        ["give 2C 3C", "2"],
        ["4", "1 2"],
    ],
)
def test_several_cards_are_chosen_pick_by_pick_or_at_once(typed):
    sitting = sit(solo(PASSING, "1 chooses give"), typed=typed)
    assert sitting.played == ["give 2C 3C 5C"]
    assert " 9) " not in sitting.all_said


def test_a_half_made_move_can_be_left_and_a_card_is_not_taken_twice():
    sitting = sit(solo(PASSING, "1 chooses give"), typed=["2C", "2c", "", "2C 3C 4C 5C", "2C xx"])
    said = sitting.said
    assert "card 2 of 3" in said[0] and "2C is named twice" in said[1] and "card 1 of 3" in said[2]
    assert "Choose 3 of" in said[3] and '"2C xx" is no choice' in said[4]
    assert sitting.played == []


def test_a_choice_of_any_number_of_cards_can_be_ended():
    game = solo("  give: {pick: {cards: 0 to 3 of hand}}", "repeat 3: 1 chooses give")
    sitting = sit(game, typed=["1", "done", "none", "give 4C 5C"])
    assert sitting.played == ["give 2C", "give none", "give 4C 5C"]


def test_hundreds_of_values_are_not_listed():
    sitting = sit(solo("  bet: {pick: {chips: 1 to 900}}", "1 chooses bet"), typed=["500", "bet 500"])
    assert 'any of 890 more, from "bet 11" to "bet 900"' in sitting.all_said and "11)" not in sitting.all_said
    assert "which has 1 to 10" in sitting.said[0]
    assert sitting.played == ["bet 500"]


def test_a_card_and_a_number_are_never_run_together():
    game = solo("  put: {pick: {card: hand, at: 1 to 3}}", "repeat 2: 1 chooses put")
    Path(game).write_text(Path(game).read_text().replace("start_in: hand", "start_in: hand, copies: 2"))
    sitting = sit(game, typed=["put 2c 2", "put 2c_2 1"])
    assert sitting.played == ["put 2C at 2", "put 2C_2 at 1"]


def test_a_trade_is_made_pick_by_pick_in_the_variants_own_names():
    sitting = sit("royal-game-waite", **ROYAL, typed=["play S1 1", "trade", "judgement", "justice"])
    assert "Justice(6-5)" in sitting.all_said and "11 Page = 10" in sitting.all_said
    said = sitting.said
    assert "A pack starts with" in said[0]
    assert "Aeon (Judgement)" in said[1] and "Justice" in said[2] and "Adjustment" not in said[2]
    assert sitting.played[0] == "trade Aeon for Adjustment"


def test_a_refusal_gives_the_rule_and_changes_nothing():
    sitting = sit_at_tiny(
        "KS", "3H", "why not 9C", "why not 2S", "AS", "plya", seats="human,human", is_open=True
    )
    said = sitting.said
    assert said[1] == said[2] == "Keep to the suit: 2S.\n"
    assert "play 2S is allowed" in said[3]
    assert "There is no AS in Seat 2's hand." in said[4]
    assert 'Did you mean "play"?' in said[5]
    assert sitting.played == ["play KS"]


def test_a_refusal_says_what_may_be_done_instead():
    actions = '  rest: {}\n  run: {requires: {fit: {rule: hand is empty, say: "You are too laden."}}}'
    sitting = sit(solo(actions, "1 chooses run or rest"), typed=["run"])
    assert sitting.said[0] == "You are too laden.\nYou may rest.\n"


@pytest.mark.parametrize(
    "line",
    [
        "\x1b[2J",
        "9" * 5000,
        "²",
        "٣٣",
        "0",
        "-1",
        ",",
        "/",
        "/nope",
        "?1",
        "why not",
        "why x",
        "play KS KS",
        "the",
        "rules \\",
    ],
    ids=lambda line: ascii(line[:10]),
)
def test_nonsense_gets_an_answer_and_play_goes_on(line):
    sitting = sit_at_tiny(line, "KS")
    assert sitting.said[0].strip()
    assert sitting.played[0] == "play KS"


@pytest.mark.parametrize(
    "line", ["ＰＬＡＹ　ＫＳ", "ｋｓ", "３）", "play\u00a0KS", "ｋｉｎｇ　ｏｆ　ｓｐａｄｅｓ"]
)
def test_a_move_may_be_typed_in_full_width(line):
    assert sit_at_tiny(line).played[0] == "play KS"


@pytest.mark.parametrize("word", ["no trump", "No Trump", "AB", "ＡＢ"])
def test_words_that_look_alike_are_told_apart_when_typed_exactly(word):
    game = solo("""  bid: {pick: {what: '("no trump", "No Trump", "AB", "ＡＢ")'}}""", "1 chooses bid")
    action = next(each for each in load(game).start().legal() if each.args["what"] == word)
    assert sit(game, [str(action)]).host.match.game.history == [action]


def test_several_numbers_are_typed_in_any_order():
    game = solo('  keep: {pick: {dice: "0 to 3 of (5, 2, 5)"}}', "repeat 3: 1 chooses keep")
    sitting = sit(game, typed=["keep 2 2", "keep 5 2", "keep 5 x2", "keep none"])
    assert "You cannot keep 2 2" in sitting.said[0]
    assert sitting.played == ["keep 2 5", "keep 5 5", "keep none"]
