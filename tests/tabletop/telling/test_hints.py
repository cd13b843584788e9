from pathlib import Path

from cardwright.interpreter.engine import Advice
from cardwright.tabletop.telling.hints import hint
from tests.tabletop.tabletop_tools import sit, sit_at_tiny, solo, tiny, words


def test_a_sure_win_is_advised_and_called_so():
    actions = "  lose: {do: 'end \"Lost.\" won by nobody'}\n  win: {do: 'end \"Won.\" won by 1'}"
    said = sit(solo(actions, "1 chooses lose or win"), ["hint"]).said[0]
    assert said.startswith("Try: win\n") and "  win: won all " in said and "lose: won" not in said


def test_a_solitaire_gets_no_share_from_playouts_that_stop_before_the_win():
    game = solo("  left: {}\n  right: {}\n  wait: {}", "walk", "estimate: 0")
    steps = "  walk: |\n    1 chooses left or right\n    repeat 40: 1 chooses wait\n"
    Path(game).write_text(Path(game).read_text(encoding="utf-8") + steps, encoding="utf-8")
    said = sit(game, ["hint"]).said[0]
    assert "  left: tried " in said and "  right: tried " in said and "%" not in said


def test_copies_are_one_move_as_in_the_menu():
    game = tiny(("zones:", "cards: {standard: {copies: 2}}\nzones:"))
    menu = sit(game, seats="human,random", stack="KS 2S KS_2 3H QD 9C").host.session.menu
    moves = {str(move.action): move.action for move in menu.draft.moves}
    advice = [
        Advice(moves["play KS_2"], 0.5, 300),
        Advice(moves["play QD"], 0.25, 200),
        Advice(moves["play KS"], 0.9, 100),
    ]
    lines = words(hint(advice, menu.draft, menu, has_rivals=True)).splitlines()
    assert lines[0] == "Try: play KS (king of spades)"
    assert lines[2:-1] == [
        "  play KS (king of spades): ahead in 60% of 400",
        "  play QD (queen of diamonds): ahead in 25% of 200",
    ]


def test_a_share_of_few_tries_is_left_out_and_a_blind_choice_is_owned_up_to():
    menu = sit_at_tiny().host.session.menu
    moves = menu.draft.moves

    def told(*figures):
        advice = [Advice(move.action, *each) for move, each in zip(moves, figures, strict=False)]
        return words(hint(advice, menu.draft, menu, has_rivals=True))

    first, second, third = map(menu.label, moves)
    said = told((0.72, 2000), (0.5, 30), (1.0, 29))
    assert "2,059 times" in said and third not in said
    assert f"  {first}: ahead in 72% of 2,000\n  {second}: ahead in 50% of 30\n" in said
    assert "only a guess" in told((0.0, 0)) and "%" not in told((0.0, 0))


def test_an_only_move_needs_no_search():
    assert (
        sit_at_tiny("KS", "QH", "hint").said[2] == "Try: play QD (queen of diamonds)\nIt is your only move.\n"
    )
