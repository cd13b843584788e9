import pytest

from cardwright.interpreter import load
from cardwright.interpreter.examples import Examples
from cardwright.tabletop.host import Host
from cardwright.tabletop.openings import new_match
from tests.tabletop.tabletop_tools import STACK, sit, sit_at_tiny, tiny, words


def test_any_expression_can_be_asked_and_a_mistake_is_placed():
    typed = [
        "? count(deck) + 0.5",
        "?hand[2]",
        "? KS in hand[1]",
        "? top(middle)",
        "? cout(deck)",
        "? 1 / count(middle)",
    ]
    sitting = sit_at_tiny(*typed, "KS", is_open=True)
    said = sitting.said
    assert said[:4] == ["46.5\n", "hand[2]: 2S 3H 9C\n", "true\n", "none\n"]
    assert 'did you mean "count"?' in said[4] and "error[" in said[5]
    assert sitting.played[0] == "play KS"


def test_reload_replays_the_game_under_the_edited_rules():
    sitting = sit_at_tiny("KS", "2S", seats="human", is_open=True)
    tiny(("add card.ace_high", "add 100"), ("default: 3", "default: 4"))
    sitting.type("reload", "? score[1]", "? size")
    assert "still legal" in sitting.said[2] and sitting.said[3:5] == ["100\n", "4\n"]
    assert "the cards do not lie as they did" in sitting.said[2]
    assert "      add 100 to score[player]" in sitting.host.match.record.ruleset


def test_reload_says_where_a_rule_now_fails():
    sitting = sit_at_tiny("KS", "2S", seats="human", is_open=True)
    tiny(("add card.ace_high", "add 1 / (2 - count(middle))"))
    sitting.type("reload", "? count(middle)")
    assert "decision 2 fails" in sitting.all_said and sitting.said[3] == "1\n"


def test_reloading_a_broken_file_keeps_the_game():
    sitting = sit_at_tiny("KS", seats="human", is_open=True)
    tiny(("card => middle", "card => midle"))
    sitting.type("reload", "2S")
    assert 'did you mean "middle"?' in sitting.all_said and "tiny.yaml:" in sitting.all_said
    assert sitting.played == ["play KS", "play 2S"]


@pytest.mark.parametrize("start", [{"stack": STACK, "size": 4}, {"example": "a forced"}])
def test_the_printed_example_passes_and_leads_to_the_same_position(start):
    sitting = sit(tiny(), ["1", "example"], "human", is_open=True, **start)
    with open("tiny.yaml", "a") as file:
        file.write(sitting.said[1])
    ruleset = load("tiny.yaml").ruleset
    name = list(ruleset.examples)[-1]
    assert name.startswith("position after") and Examples(ruleset).failures(name) == []
    again = sit("tiny.yaml", seats="human", seed=None, example=name, is_open=True)
    assert again.host.session.display() == sitting.host.session.display()


def test_a_host_that_is_given_no_loader_reads_no_file():
    host = Host(new_match(load(tiny()), "tiny.yaml", 1, "human"), is_open=True)
    host.begin()
    assert "There is no file to read here." in words(host.enter(1, "reload"))
