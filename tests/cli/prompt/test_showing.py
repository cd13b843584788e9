import pytest

from cardwright.dsl.base.characters import width
from cardwright.dsl.reader.files import shipped_names
from cardwright.interpreter import load
from cardwright.playtest.bots.seats import play_out
from cardwright.tabletop import host
from tests.cli.prompt.prompt_tools import (
    DEAL,
    actions_played,
    answers,
    autosaves,
    flowing,
    play_tiny,
    run,
    solo,
    tiny,
)

A_CUP_AT_5 = ["play", "youscout", "--stack", "A2 A3 A4 A5 A10 A6; h8 d3"]
SHORT = {"hands": 1, "deals": 1, "terminals": 1, "target": 5}


def test_the_default_table_shows_what_the_seat_sees_with_its_hand_sorted():
    output = play_tiny()
    assert "deck: (46 cards)\nhand[1]: QD QH KS\nhand[2]: (3 cards)\nmiddle: -\n" in output
    assert "secret[1]: 41   secret[2]: ?" in output


def test_no_command_shows_a_hidden_card():
    output = play_tiny(
        "look", "moves", "log", "why", "hint", "? hand[2]", "example", "reload", "help", "rules"
    )
    assert not any(secret in output for secret in ("2S", "3H", "9C", "9 of clubs"))
    assert all("--open" in said for said in answers(output)[5:8])


def test_open_play_shows_even_what_the_display_leaves_out():
    file = tiny(("rulebook:", 'display: {table: "Middle: {middle}"}\nrulebook:'))
    output = play_tiny(file=file, extra=["--open"])
    assert "hand[2]: 9C 3H 2S" in output and "secret[2]: 41" in output and "\ndeck: " in output


def test_the_end_says_who_won_and_why_and_gives_the_seed():
    ending = "The hands are empty. Seat 1 (you) wins.\nScores. Seat 1: 37, Seat 2: 14.\nThe seed was 1.\n"
    assert ending in play_tiny("1", "1", "1")


def test_a_comparison_is_shown_with_its_numbers_and_its_moves_are_told():
    said = answers(run(*A_CUP_AT_5, typed=["start 5", "draw", "why", "", "why"]))
    working = "  $♥ + (@A)[♥/] > (←A)[♣/]     8 + 10 = 18 > 14\n"
    told = "  The 8 of Cups goes to pile 2.\n  The token moves to place 6.\n"
    assert said[1].startswith(f"You draw the 8 of Cups at place 5.\n{working}{told}")
    assert all(part in said[2] for part in ('"upper_cup"', working, "holds", "token = 6 (was 5)"))
    assert '"upper_coin" applies, and compares nothing' in said[4]


def test_why_gives_the_comparison_that_led_to_the_last_choice():
    output = run("play", "youscout", "--stack", "A1 A2 A3 A4 A5 A6; S14", typed=["1", "", "stay", "why"])
    assert answers(output)[3].startswith('The rule "lower_sword" applies.')


def test_why_tells_of_scores_moves_and_the_rule_that_narrowed_the_choice():
    said = flowing(answers(play_tiny("", "why", seats="search:1,human"))[1])
    assert 'The rule "follow" narrowed the choice. Keep to the suit:' in said
    assert "from Seat 2's hand to the middle" in said and "score[2] = " in said and "(+" in said


def test_people_who_share_a_terminal_see_their_hands_only_when_ready():
    output = play_tiny("", "KS", "look", "ready", "log", "undo", "quit", seats="human,human")
    before, said = output.partition("ready> ")[0], answers(output)
    assert "QH" not in before and "Seat 1's turn" in before
    assert "QH" in said[0] and "3H" not in said[0]
    assert "Seat 2's turn" in said[1] and "3H" not in said[1] + said.pop(2)
    assert "Seat 1 plays the king of spades." in said[2] and "3H" in said[2] and "QH" not in said[2] + said[3]
    assert "no decision to take back" in said[4]


def test_a_move_can_be_taken_back_before_the_next_person_looks():
    said = answers(play_tiny("", "KS", "undo", seats="human,human"))
    assert "Seat 1's turn" in said[2] and "KS" not in said[2]
    assert actions_played() == []


def test_ascii_spells_symbols_as_they_are_typed():
    output = run(*A_CUP_AT_5, "--ascii", typed=["start 5", "draw", "why", "rules notation", "♥é"])
    assert output.isascii()
    assert "drawn(cups) + (here(major))[cups/] > (left(major))[wands/]" in output


def test_ascii_serves_any_character_and_its_spelling_can_be_typed():
    game = solo('  name: {pick: {sign: \'("♠", "é", "語")\'}}', "repeat 2: 1 chooses name")
    output = run("play", game, "--ascii", typed=["name s", "name e"])
    assert output.isascii() and "name \\u8a9e" in output
    assert actions_played() == ["name ♠", "name é"]


@pytest.mark.parametrize("game", shipped_names())
def test_answering_1_gets_through_every_game_in_80_columns(game):
    rules = load(game)
    short = [f"--set={name}={value}" for name, value in SHORT.items() if name in rules.options]
    short = short[:1] if game != "cribbage" else []
    seats = ",".join(["human", *[next(iter(rules.ruleset.bots), "random")] * (rules.players - 1)])
    output = run("play", game, "--seed", 1, "--seats", seats, *short, typed=["rules", "help", *"1" * 3000])
    assert "The seed was 1." in output and "Unfinished" not in output
    assert max(map(width, output.split("\n"))) <= 80


def test_by_default_seat_1_is_human_and_the_rest_search():
    assert "Seat 1: you, Seat 2: search." in run("play", tiny())


def test_naming_the_seats_gives_the_number_of_players():
    assert "hand[3]" in run("play", tiny(("players: 2", "players: 2 to 4")), "--seats", "human,random,random")


def test_bots_alone_play_the_game_that_a_simulation_plays():
    output = run("play", tiny(), "--seed", 9, "--seats", "random")
    scores = play_out(load("tiny.yaml"), ["random"] * 2, 9, 100).scores
    assert f"Scores. Seat 1: {scores[0]}, Seat 2: {scores[1]}." in output
    assert output.count(" plays the ") == 6 and autosaves() == []


def test_bots_alone_stop_at_the_limit(monkeypatch):
    monkeypatch.setattr(host, "MAX_BOT_DECISIONS", 25)
    output = run("play", solo("  wait: {}", "repeat: 1 chooses wait"), "--seats", "random")
    assert output.count("Seat 1: wait") == 25 and "Unfinished after 25 decisions" in output


@pytest.mark.parametrize("seats", ["human,random", "random"])
def test_a_failing_rule_is_shown_and_the_game_is_saved_up_to_there(seats):
    file = tiny(("add card.ace_high to", "add 1 / (3 - count(middle)) to"))
    output = run("play", file, *DEAL, "--seed", 4, "--seats", seats, typed="111", status=1)
    assert "error[" in output and "tiny.yaml:" in output and "failed at decision 3" in output
    assert len(actions_played()) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--stack", "KX"], '"KX", which is no card'),
        (["--stack", "KS ks"], "KS twice"),
        (["--seats", "human,serch"], 'did you mean "search"'),
        (["--seats", "human,human,human"], "2 seats"),
        (["--example", "zzz"], "a forced heart"),
        (["--example", "a", "--set", "size=1"], "its own options"),
        (["--seed", 10**40], "40 digits"),
        (["--set", "size=big"], "whole number"),
    ],
)
def test_wrong_usage_says_why(arguments, message):
    assert message in run("play", tiny(), *arguments, status=2)
    assert autosaves() == []


def test_the_default_table_joins_empty_zones_and_keeps_each_value_with_its_name():
    boxes = "  box: {one_per: 1 to 9, seen_by: everyone}\nstate:\n  stake: {type: number, one_per: 1 to 16}\n"
    output = play_tiny(
        file=tiny(("state:\n", boxes), ("    repeat size", "    AC => box[3]\n    repeat size"))
    )
    assert "\nbox[1]: -\nbox[2]: -\nbox[3]: AC\nbox[4] to box[9]: -\n" in output
    assert all(f"stake[{number}]: 0" in output for number in range(1, 17))


def test_a_card_that_is_shown_is_told_once_and_only_to_those_who_saw_it():
    file = tiny(("      card => middle\n", "      card => middle\n      repeat 2: show top(hand[2]) to 1\n"))
    assert answers(play_tiny("KS", file=file))[0].count("The 9 of clubs in Seat 2's hand is shown.") == 2
    file = tiny(("      card => middle\n", "      card => middle\n      show top(hand[2]) to 2\n"))
    assert "9 of clubs" not in play_tiny("KS", file=file)


def test_cards_that_are_shared_out_one_by_one_are_told_in_one_line():
    file = tiny(
        ("state:", "  won: {one_per: player, seen_by: everyone}\nstate:"),
        ("    end ", "    for card in middle: card => won[card.played_from]\n    end "),
    )
    said = flowing(play_tiny("KS", "1", "1", file=file))
    assert said.count("from the middle") == 1 and "from the middle to Seat 1's won and Seat 2's won." in said


def test_a_sealed_choice_is_not_mistaken_for_a_second_move():
    file = tiny(("for seat in players: seat chooses play", "players choose play at once"))
    assert answers(play_tiny("KS", file=file))[0].startswith("Seat 1: play KS (sealed until all have chosen)")
