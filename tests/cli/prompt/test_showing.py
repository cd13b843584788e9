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
    play_tiny,
    run,
)
from tests.tabletop.tabletop_tools import solo, tiny

A_CUP_AT_5 = ["play", "youscout", "--stack", "A2 A3 A4 A5 A10 A6; h8 d3"]
SHORT = {"hands": 1, "deals": 1, "terminals": 1, "target": 5}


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


@pytest.mark.parametrize(("line", "answer"), [("\x1b[2J", "is no choice"), ("save \0", "could not be saved")])
def test_a_control_character_that_is_typed_is_answered_and_not_shown(line, answer):
    output = play_tiny(line, "KS")
    assert answer in answers(output)[0] and not {"\x1b", "\0"} & set(output)
    assert actions_played()[0] == "play KS"
