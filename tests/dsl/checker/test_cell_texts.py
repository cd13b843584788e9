"""A sheet's cells are filled in from their own rows."""

import pytest

from cardwright.dsl.base.diagnostics import Report
from cardwright.dsl.loading import read_ruleset
from cardwright.interpreter import load
from cardwright.interpreter.rules import load_text

GAME = """name: Stalls
players: 1
tables:
  kinds: %s
cards:
  town: {each: kinds}
zones:
  deck: {seen_by: nobody}
steps:
  game: set score[1] to top(deck).coins_won
"""


def written(folder, text, table="{file: kinds.csv, lists: rolls}"):
    (folder / "kinds.csv").write_text(
        f'Name,Rolls,Coins Won,Text\nBakery,"1, 2",1,"{text}"\n', encoding="utf-8"
    )
    (folder / "game.yaml").write_text(GAME % table, encoding="utf-8")
    return folder / "game.yaml"


def text_and_warnings(path):
    report = Report()
    return read_ruleset(path, report).cards[0].columns["text"], [each.message for each in report.diagnostics]


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("On {rolls:or}, gain {coins_won:coin}.", "On 1 or 2, gain 1 coin."),
        ("{Name}: {Coins Won} for {rolls:face}, {rolls}", "Bakery: 1 for 2 faces, 1 and 2"),
        ("{T}: add {G} or {2/W} {", "{T}: add {G} or {2/W} {"),
    ],
)
def test_braces_take_a_cell_of_the_row(tmp_path, text, filled):
    assert text_and_warnings(written(tmp_path, text)) == (filled, [])


def test_a_slip_in_braces_is_warned_of(tmp_path):
    text, (warning,) = text_and_warnings(written(tmp_path, "Gain {coin_won}."))
    assert text == "Gain {coin_won}." and 'no column called "coin_won"' in warning


def test_one_cell_changes_the_text_and_the_rule_also_in_a_save(tmp_path):
    written(tmp_path, "Gain {coins_won:coin}.")
    (tmp_path / "rich.yaml").write_text("extends: game.yaml\ntables:\n  kinds:\n    Bakery: {coins_won: 3}\n")
    variant = load(tmp_path / "rich.yaml")
    for rules in (variant, load_text(variant.source, "saved")):
        assert (rules.ruleset.cards[0].columns["text"], rules.start().scores) == ("Gain 3 coins.", (3,))


def test_an_aligned_table_keeps_its_braces_also_in_a_save(tmp_path):
    path = written(tmp_path, "", "|\n    name  coins_won  text\n    Mill  2  Gain {coins_won}.")
    text, (warning,) = text_and_warnings(path)
    assert text == "Gain {coins_won}." and "only in a sheet" in warning
    assert load_text(load(path).source, "saved").ruleset.cards[0].columns["text"] == text
