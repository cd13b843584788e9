from pathlib import Path

import pytest

from tests.cli.prompt.prompt_tools import actions_played, answers, flowing, play_tiny, run, solo, tiny

PASSING = "  give: {pick: {cards: 3 of hand}, do: cards => away}"
ROYAL = ["--seed", 1, "--seats", "human,random", "--stack", "S1 D2 S11 D3 H14 D4 Aeon D5 Adjustment D6"]


@pytest.mark.parametrize(
    "line", ["play KS", "PLAY ks", "ks", "King of Spades", "the king of spades", "k", "pl king", "3", " 3) "]
)
def test_a_move_has_many_spellings(line):
    play_tiny(line)
    assert actions_played()[0] == "play KS"


def test_what_is_ambiguous_is_asked_for():
    output = play_tiny("queen", "2")
    assert "QD" in answers(output)[0] and "QH" in answers(output)[0] and "KS" not in answers(output)[0]
    assert actions_played()[0] == "play QH"


def test_a_word_that_begins_a_card_and_a_command_does_neither():
    assert "could be a move, or quit" in answers(play_tiny("q"))[0]
    assert actions_played() == []


def test_a_command_may_be_cut_short():
    said = answers(play_tiny("ru", "lo"))
    assert "Play high cards." in said[0]
    assert '"lo" could be look or log' in said[1]


def test_enter_takes_the_only_move_and_no_other():
    output = play_tiny("", "KS", "QH", "")
    assert "more than one choice" in answers(output)[0]
    assert actions_played()[::2] == ["play KS", "play QH", "play QD"]


def test_a_bare_number_is_the_menus_and_never_a_place():
    game = solo("  go: {pick: {place: 4 to 6}}", "repeat 2: 1 chooses go")
    output = run("play", game, typed=["5", "1", "go 6"])
    assert 'which has 1 to 3. Did you mean "go 5"?' in flowing(answers(output)[0])
    assert actions_played() == ["go 4", "go 6"]


def test_a_number_is_never_the_beginning_of_a_card():
    output = run("play", solo("  put: {pick: {card: hand}}", "1 chooses put"), typed=["put 3", "9"])
    assert "A menu number stands alone" in answers(output)[0]
    assert actions_played() == []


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
    output = run("play", solo(PASSING, "1 chooses give"), typed=typed)
    assert actions_played() == ["give 2C 3C 5C"]
    assert " 9) " not in output


def test_a_half_made_move_can_be_left_and_a_card_is_not_taken_twice():
    said = answers(
        run("play", solo(PASSING, "1 chooses give"), typed=["2C", "2c", "", "2C 3C 4C 5C", "2C xx"])
    )
    assert "card 2 of 3" in said[0] and "2C is named twice" in said[1] and "card 1 of 3" in said[2]
    assert "Choose 3 of" in said[3] and '"2C xx" is no choice' in said[4]
    assert actions_played() == []


def test_a_choice_of_any_number_of_cards_can_be_ended():
    game = solo("  give: {pick: {cards: 0 to 3 of hand}}", "repeat 3: 1 chooses give")
    run("play", game, typed=["1", "done", "none", "give 4C 5C"])
    assert actions_played() == ["give 2C", "give none", "give 4C 5C"]


def test_hundreds_of_values_are_not_listed():
    output = run("play", solo("  bet: {pick: {chips: 1 to 900}}", "1 chooses bet"), typed=["500", "bet 500"])
    assert 'any of 890 more, from "bet 11" to "bet 900"' in output and "11)" not in output
    assert "which has 1 to 10" in answers(output)[0]
    assert actions_played() == ["bet 500"]


def test_a_card_and_a_number_are_never_run_together():
    game = solo("  put: {pick: {card: hand, at: 1 to 3}}", "repeat 2: 1 chooses put")
    Path(game).write_text(Path(game).read_text().replace("start_in: hand", "start_in: hand, copies: 2"))
    run("play", game, typed=["put 2c 2", "put 2c_2 1"])
    assert actions_played() == ["put 2C at 2", "put 2C_2 at 1"]


def test_a_trade_is_made_pick_by_pick_in_the_variants_own_names():
    output = run("play", "royal-game-waite", *ROYAL, typed=["play S1 1", "trade", "judgement", "justice"])
    assert "Justice(6-5)" in output and "11 Page = 10" in output
    said = answers(output)
    assert "A pack starts with" in said[0]
    assert "Aeon (Judgement)" in said[1] and "Justice" in said[2] and "Adjustment" not in said[2]
    assert actions_played()[0] == "trade Aeon for Adjustment"


def test_a_refusal_gives_the_rule_and_changes_nothing():
    output = play_tiny(
        "KS", "3H", "why not 9C", "why not 2S", "AS", "plya", seats="human,human", extra=["--open"]
    )
    said = answers(output)
    assert said[1] == said[2] == "Keep to the suit: 2S.\n"
    assert "play 2S is allowed" in said[3]
    assert "There is no AS in Seat 2's hand." in said[4]
    assert 'Did you mean "play"?' in said[5]
    assert actions_played() == ["play KS"]


def test_a_refusal_says_what_may_be_done_instead():
    actions = '  rest: {}\n  run: {requires: {fit: {rule: hand is empty, say: "You are too laden."}}}'
    output = run("play", solo(actions, "1 chooses run or rest"), typed=["run"])
    assert answers(output)[0] == "You are too laden.\nYou may rest.\n"


def test_a_games_own_action_comes_before_a_command_and_a_slash_before_both():
    output = run(
        "play",
        solo("  undo: {}\n  wait: {}", "repeat 9: 1 chooses undo or wait"),
        typed=["wait", "undo", "undo", "/undo", "help"],
    )
    assert actions_played() == ["wait", "undo"]
    assert "/undo" in answers(output)[4]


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
        "save \0",
        "rules \\",
    ],
    ids=lambda line: ascii(line[:10]),
)
def test_nonsense_gets_an_answer_and_play_goes_on(line):
    output = play_tiny(line, "KS")
    assert answers(output)[0].strip() and "\x1b" not in output
    assert actions_played()[0] == "play KS"


def test_undo_and_redo_meet_the_same_cards_and_the_same_bot():
    file = tiny()
    typed = ["undo", "1", "1", "undo", "undo", "1", "undo", "redo", "redo"]
    said = answers(run("play", file, "--seed", 5, "--set", "size=9", "--seats", "human,random", typed=typed))
    assert "no decision to take back" in said[0]
    assert said[1] == said[5] == said[7]
    assert "nothing to redo" in said[8]
    assert len(actions_played()) == 2


def test_hint_names_a_legal_move_and_plays_nothing():
    hint = answers(play_tiny("hint"))[0].removeprefix("Try: ").strip()
    assert actions_played() == []
    play_tiny(hint)
    assert actions_played()[0] == " ".join(hint.split()[:2])
