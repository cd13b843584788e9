import subprocess
import sys

import pytest

from cardwright.interpreter import RulesetError, load
from cardwright.tabletop.host import Host, Turn
from cardwright.tabletop.openings import new_match, saved_match
from cardwright.tabletop.replay import Replay
from cardwright.tabletop.replies import Display, Failure, Line, SaveAs, Signal
from tests.tabletop.tabletop_tools import Sitting, sit, sit_at_tiny, solo, tiny, words


def test_the_tabletop_needs_no_terminal_library():
    script = (
        "import sys, cardwright.tabletop.host, cardwright.tabletop.replay\n"
        "print(sorted({'click', 'prompt_toolkit', 'platformdirs', 'cardwright.cli'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


def test_bots_move_one_at_a_time_and_nobody_out_of_turn():
    host = Host(new_match(load(tiny(("players: 2", "players: 3"))), "tiny", 1, "random,random,human"))
    assert host.begin()[0] == Line("Tiny", "heading") and host.turn == Turn(1, "bot")
    assert host.enter(1, "1") == [Line("It is not Seat 1's turn.", "warning")]
    assert host.advance()[0] is Signal.CHANGED and len(host.match.decisions) == 1
    *_, table, menu = host.advance()
    assert isinstance(table, Display) and menu.entries and host.turn == Turn(3, "person")
    assert host.enter(2, "1") == [Line("It is not Seat 2's turn.", "warning")]
    with pytest.raises(ValueError, match="no bot's turn"):
        host.advance()
    assert host.enter(3, 'save "ｇ 1.json"') == [SaveAs("ｇ 1.json")]
    assert host.enter(3, "quit") == [] and host.turn is None and len(host.match.decisions) == 2


def test_a_menu_says_what_each_entry_picks():
    def picks(sitting):
        return [entry.picks for entry in sitting.host.session.menu.entries]

    assert picks(sit_at_tiny()) == [{"card": "QD"}, {"card": "QH"}, {"card": "KS"}]
    sitting = sit(solo("  put: {pick: {cards: 2 of hand, at: 1 to 30}}", "1 chooses put"))
    assert picks(sitting)[0] == {"cards": ("2C",)}
    assert picks(sitting.type("1", "1"))[4] == {"at": 5}
    assert sitting.type("5").played == ["put 2C 3C at 5"]


def test_a_failing_rule_ends_the_sitting_short_of_its_decision():
    sitting = sit_at_tiny("KS", file=tiny(("add card.ace_high to", "add 1 / (2 - count(middle)) to")))
    *_, line, failure = sitting.replies[0]
    assert line == Line("A rule failed at decision 2. The seed was 1.", "warning")
    assert isinstance(failure, Failure) and isinstance(failure.error, RulesetError)
    assert sitting.host.turn is None and sitting.played == ["play KS"]


def test_a_shared_screen_is_wiped_on_leaving_only_if_it_shows_a_hand():
    assert sit_at_tiny("", seats="human").host.leave() == [Signal.WIPE]
    assert sit_at_tiny(seats="human").host.leave() == []


@pytest.mark.parametrize("bids", [1, 2, 3, 4])
def test_a_resumed_game_takes_back_only_the_last_decision_as_the_first_sitting_would(bids):
    first = Sitting(new_match(load("goofspiel", players=3), "goofspiel", 1, "human")).type(*["", "1"] * bids)
    made, match = first.played, saved_match(first.host.match.record, "the save")
    list(match.replay())
    for sitting in (first, Sitting(match)):
        assert len(made) == bids and sitting.type("undo").played == made[:-1]
        assert sitting.host.turn == Turn((bids - 1) % 3 + 1, "hand-over")
        assert sitting.type("redo").played == made


def test_a_replay_has_a_step_for_each_decision():
    replay = Replay(saved_match(sit_at_tiny("KS").host.match.record, "the save"))
    steps = [words(step) for step in replay.steps()]
    assert steps[1:] == ["Seat 1 plays the king of spades.\n", "Seat 2 plays the 2 of spades.\n"]
    assert "9C" not in words(replay.ending()) and "Seat 1 is to decide" in words(replay.ending())


@pytest.mark.parametrize("line", ["ＵＮＤＯ", "／ｕｎｄｏ", "\ufeffundo"])
def test_a_command_may_be_typed_in_full_width(line):
    assert sit_at_tiny("KS", line).said[1].startswith("Taken back: play KS")


@pytest.mark.parametrize(("redeals", "is_on"), [(0, False), (1, True)])
def test_help_and_the_rulebook_agree_on_what_the_options_switch_off(redeals, is_on):
    listed, book = sit("klondike", ["help", "rules actions"], redeals=redeals).said
    assert ("\n  redeal " in listed) == ("\nRedeal\n" in book) == is_on


def test_no_command_shows_a_hidden_card():
    sitting = sit_at_tiny(
        "look", "moves", "log", "why", "hint", "? hand[2]", "example", "reload", "help", "rules"
    )
    assert not any(secret in sitting.all_said for secret in ("2S", "3H", "9C", "9 of clubs"))
    assert all("--open" in said for said in sitting.said[5:8])


def test_people_who_share_a_terminal_see_their_hands_only_when_ready():
    sitting = sit_at_tiny("", "KS", "look", "ready", "log", "undo", "quit", seats="human,human")
    before, said = words(sitting.opening), sitting.said
    assert "QH" not in before and "Seat 1's turn" in before
    assert "QH" in said[0] and "3H" not in said[0]
    assert "Seat 2's turn" in said[1] and "3H" not in said[1] + said.pop(2)
    assert "Seat 1 plays the king of spades." in said[2] and "3H" in said[2] and "QH" not in said[2] + said[3]
    assert "no decision to take back" in said[4]


def test_a_move_can_be_taken_back_before_the_next_person_looks():
    sitting = sit_at_tiny("", "KS", "undo", seats="human,human")
    said = sitting.said
    assert "Seat 1's turn" in said[2] and "KS" not in said[2]
    assert sitting.played == []


def test_a_command_may_be_cut_short():
    said = sit_at_tiny("ru", "lo").said
    assert "Play high cards." in said[0]
    assert '"lo" could be look or log' in said[1]


def test_a_games_own_action_comes_before_a_command_and_a_slash_before_both():
    sitting = sit(
        solo("  undo: {}\n  wait: {}", "repeat 9: 1 chooses undo or wait"),
        typed=["wait", "undo", "undo", "/undo", "help"],
    )
    assert sitting.played == ["wait", "undo"]
    assert "/undo" in sitting.said[4]


def test_undo_and_redo_meet_the_same_cards_and_the_same_bot():
    file = tiny()
    typed = ["undo", "1", "1", "undo", "undo", "1", "undo", "redo", "redo"]
    sitting = sit(file, seed=5, size=9, seats="human,random", typed=typed)
    said = sitting.said
    assert "no decision to take back" in said[0]
    assert said[1] == said[5] == said[7]
    assert "nothing to redo" in said[8]
    assert len(sitting.played) == 2


def test_hint_names_a_legal_move_and_plays_nothing():
    sitting = sit_at_tiny("hint")
    hint = sitting.said[0].splitlines()[0].removeprefix("Try: ")
    assert sitting.played == []
    sitting = sit_at_tiny(hint)
    assert sitting.played[0] == " ".join(hint.split()[:2])
