from cardwright.interpreter.engine import Advice
from cardwright.tabletop.telling.hints import hint
from tests.tabletop.tabletop_tools import sit, sit_at_tiny, solo, words


def test_a_sure_win_is_advised_with_its_share():
    actions = "  lose: {do: 'end \"Lost.\" won by nobody'}\n  win: {do: 'end \"Won.\" won by 1'}"
    said = sit(solo(actions, "1 chooses lose or win"), ["hint"]).said[0]
    assert said.startswith("Try: win\n") and "  win: won in 100% of " in said
    assert "lose: won in 100%" not in said and "may be far better" in said


def test_a_share_of_few_tries_is_left_out_and_a_blind_choice_is_owned_up_to():
    menu = sit_at_tiny().host.session.menu
    moves = menu.draft.moves

    def told(*figures):
        advice = [Advice(move.action, *each) for move, each in zip(moves, figures, strict=False)]
        return words(hint(advice, moves, menu, is_alone=False))

    first, second, third = map(menu.label, moves)
    said = told((0.72, 2000), (0.5, 30), (1.0, 29))
    assert "2,059 times" in said and third not in said
    assert f"  {first}: ahead in 72% of 2,000\n  {second}: ahead in 50% of 30\n" in said
    assert "only a guess" in told((0.0, 0)) and "%" not in told((0.0, 0))


def test_an_only_move_needs_no_search():
    assert (
        sit_at_tiny("KS", "QH", "hint").said[2] == "Try: play QD (queen of diamonds)\nIt is your only move.\n"
    )
