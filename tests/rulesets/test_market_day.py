"""Market Day's cards do what they say."""

from cardwright.interpreter import load
from cardwright.interpreter.examples import Examples
from tests.rulesets.game_tools import rules_of

BUSY_LOOMS = """extends: market-day
tables:
  kinds:
    Loom: {amount: 3}
add:
  examples:
    a busy loom:
      during: serve(1)
      given: {lane: 2, "pitch[1]": Loom}
"""


def test_one_cell_changes_what_a_card_says_and_does(tmp_path):
    (tmp_path / "busy-looms.yaml").write_text(BUSY_LOOMS, encoding="utf-8")
    ruleset = load(tmp_path / "busy-looms.yaml").ruleset
    assert ruleset.cards[ruleset.card_numbers["Loom"]].columns["text"] == "On a 2 or 4, gain 3 crates."
    assert Examples(ruleset).start("a busy loom").view()["state"]["crates[1]"] == 3


def test_the_score_shows_during_play_and_holds_no_errand():
    game = rules_of("market-day").start(1, [["Dye_Vat"], ["Dress_the_Bride"]])
    game.apply("pass")
    game.apply("buy Dye_Vat")
    assert "Dress_the_Bride" in game.view(1)["zones"]["hand[1]"]
    assert game.view(2)["state"]["score[1]"] == 2
