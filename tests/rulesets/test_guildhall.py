"""Guildhall's cards can be changed as its page says."""

import pytest

from cardwright.interpreter import load
from cardwright.interpreter.examples import Examples
from tests.docs.doc_examples import blocks, run_block

*VARIANTS, COMMANDS = (block for block in blocks("games/guildhall.md") if block.is_runnable)
TRIAL = """extends: {game}
add:
  examples:
    trial:
      during: 1 chooses play
      given: {{"hand[1]": {card}, "deck[1]": Penny Penny Penny Penny, "deck[2]": Debt Debt}}
      after: [play {card}]
"""


@pytest.fixture
def folder(tmp_path):
    for block in VARIANTS:
        (tmp_path / block.text.split()[1]).write_text(block.text, encoding="utf-8")
    return tmp_path


def played(folder, game, card):
    """What the card says, and the view once it has been played."""
    (folder / "trial.yaml").write_text(TRIAL.format(game=game, card=card), encoding="utf-8")
    ruleset = load(folder / "trial.yaml").ruleset
    return ruleset.cards[ruleset.card_numbers[card]].columns["text"], Examples(ruleset).start("trial").view()


@pytest.mark.parametrize(("game", "drawn"), [("guildhall", 3), ("slow-runners.yaml", 2)])
def test_one_cell_changes_what_a_card_says_and_does(folder, game, drawn):
    text, view = played(folder, game, "Runner")
    assert (text, view["zones"]["hand[1]"]) == (f"Draw {drawn} cards.", ["Penny"] * drawn)


def test_one_row_and_one_effect_add_a_card(folder):
    text, view = played(folder, "almoner.yaml", "Almoner")
    assert text == "Gain 4 coins. Each rival draws a card."
    assert (view["state"]["coins[1]"], view["zones"]["hand[2]"]) == (4, ["Debt"])
    assert view["zones"]["supply"].count("Almoner") == 5


def test_the_page_shows_what_is_printed(folder):
    run_block(COMMANDS, folder)


def test_every_foreman_of_the_largest_pile_can_be_played_at_once(tmp_path):
    most = 12
    (tmp_path / "foremen.yaml").write_text(
        TRIAL.format(game="guildhall", card="Foreman").replace("Foreman,", f"{'Foreman ' * most}Apprentice,")
        + f"      options: {{pile_size: {most}}}\n"
    )
    game = Examples(load(tmp_path / "foremen.yaml").ruleset).start("trial")
    for card in ["Foreman"] * (most - 1) + ["Apprentice"]:
        game.apply(f"drive {card}")
    assert game.view()["state"]["coins[1]"] == 3 * 2
