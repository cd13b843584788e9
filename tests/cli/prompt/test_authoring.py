from pathlib import Path

import pytest

from cardwright.cli.terminal.keyboard import Keyboard
from cardwright.interpreter import load
from cardwright.interpreter.examples import Examples
from tests.cli.prompt.prompt_tools import (
    DEAL,
    actions_played,
    answers,
    autosaves,
    flowing,
    play_tiny,
    run,
    saved,
    tiny,
)


def test_any_expression_can_be_asked_and_a_mistake_is_placed():
    typed = [
        "? count(deck) + 0.5",
        "?hand[2]",
        "? KS in hand[1]",
        "? top(middle)",
        "? cout(deck)",
        "? 1 / count(middle)",
    ]
    said = answers(play_tiny(*typed, "KS", extra=["--open"]))
    assert said[:4] == ["46.5\n", "hand[2]: 2S 3H 9C\n", "true\n", "none\n"]
    assert 'did you mean "count"?' in said[4] and "error[" in said[5]
    assert actions_played()[0] == "play KS"


@pytest.mark.parametrize("start", [[*DEAL, "--set", "size=4"], ["--example", "a forced"]])
def test_the_printed_example_passes_and_leads_to_the_same_position(start):
    output = run("play", tiny(), *start, "--open", "--seats", "human", typed=["1", "example"])
    with open("tiny.yaml", "a") as file:
        file.write(answers(output)[1])
    ruleset = load("tiny.yaml").ruleset
    name = list(ruleset.examples)[-1]
    assert name.startswith("position after") and Examples(ruleset).failures(name) == []
    table = answers(output)[0].partition("\n\n")[2]
    assert table in run("play", "tiny.yaml", "--example", name, "--open", "--seats", "human")


def test_a_game_from_an_example_saves_resumes_and_replays():
    output = run(
        "play", tiny(), "--example", "a forced heart", "--seats", "human,random", "--save", "g", typed=[""]
    )
    assert "1) play 2H" in output and saved("g")["actions"] == ["play 2H", "play 5C"]
    assert "The example's step has ended." in run("resume", "g", typed=[""])
    assert run("replay", "g").count(" plays the ") == 4


@pytest.fixture
def edit_at_reload(monkeypatch):
    """Changes the file just as the author types "reload"."""
    read = Keyboard.read

    def arrange(*replacements):
        def reading(self, *arguments):
            line = read(self, *arguments)
            if line == "reload":
                tiny(*replacements)
            return line

        monkeypatch.setattr(Keyboard, "read", reading)

    return arrange


def test_reload_replays_the_game_under_the_edited_rules(edit_at_reload):
    edit_at_reload(("add card.ace_high", "add 100"), ("default: 3", "default: 4"))
    output = play_tiny("KS", "2S", "reload", "? score[1]", "? size", seats="human", extra=["--open"])
    assert "still legal" in flowing(answers(output)[2]) and answers(output)[3:5] == ["100\n", "4\n"]
    assert "the cards do not lie as they did" in flowing(answers(output)[2])
    assert "      add 100 to score[player]" in saved(autosaves()[-1])["ruleset"]


def test_reload_says_where_the_game_stops_being_legal_and_keeps_the_old_one(edit_at_reload):
    edit_at_reload(("card.suit = top", "card.suit != top"))
    output = play_tiny("KS", "2S", "QH", "reload", seats="human", extra=["--open", "--save", "g"])
    assert 'decision 2, "play 2S", is refused: Keep to the suit: 9C or 3H.' in flowing(output)
    assert saved("g")["actions"] == ["play KS"]
    assert actions_played() == ["play KS", "play 2S", "play QH"]


def test_reload_says_where_a_rule_now_fails(edit_at_reload):
    edit_at_reload(("add card.ace_high", "add 1 / (2 - count(middle))"))
    output = play_tiny("KS", "2S", "reload", "? count(middle)", seats="human", extra=["--open"])
    assert "decision 2 fails" in flowing(output) and answers(output)[3] == "1\n"


def test_reloading_a_broken_file_keeps_the_game(edit_at_reload):
    edit_at_reload(("card => middle", "card => midle"))
    output = play_tiny("KS", "reload", "2S", seats="human", extra=["--open"])
    assert 'did you mean "middle"?' in output and str(Path("tiny.yaml").absolute()) in output
    assert actions_played() == ["play KS", "play 2S"]
