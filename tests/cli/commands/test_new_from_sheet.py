import random
from pathlib import Path

import pytest
from click.testing import CliRunner

from cardwright.cli.main import main
from cardwright.interpreter import load
from cardwright.interpreter.examples import Examples
from tests.dsl.reader.reading_tools import write
from tests.dsl.reader.tables.card_lists import CARD_LISTS
from tests.dsl.reader.tables.sheet_tools import assert_reads_back, checked

SHEET = "Name,Count,Points\nRed Fox,5,2\nOwl,5,\n"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return CliRunner().invoke(main, arguments)


@pytest.mark.parametrize("name", CARD_LISTS)
def test_a_real_card_list_makes_a_game_that_plays(name):
    card_list = CARD_LISTS[name]
    Path(name).write_bytes(card_list.content)
    assert run("new", "game.yaml", "--from-sheet", name).exit_code == 0
    ruleset, warnings = checked(Path("game.yaml"))
    firsts = [card.id for n, card in enumerate(ruleset.cards) if card.first_copy in (None, n)]
    assert (firsts, len(ruleset.cards), len(warnings)) == card_list[1:]
    assert_reads_back(ruleset)
    game, rng = load("game.yaml", players=4).start(seed=1), random.Random(1)
    while not game.over:
        game.apply(str(rng.choice(game.legal())))


def test_the_game_passes_check_and_scores_the_sheets_points():
    write(Path("cards.csv"), SHEET)
    assert "2 rows made 10 cards" in run("new", "game.yaml", "--from-sheet", "cards.csv").output
    assert run("check", "game.yaml").output == "game.yaml: ok\n"
    game = load("game.yaml").start(seed=1)
    while not game.over:
        game.apply(game.legal()[0])
    assert sum(game.scores) == 10


@pytest.mark.parametrize("name", CARD_LISTS)
def test_the_first_effect_is_ready_to_switch_on(name):
    Path(name).write_bytes(CARD_LISTS[name].content)
    run("new", "game.yaml", "--from-sheet", name)
    path = Path("game.yaml")
    write(path, path.read_text(encoding="utf-8").replace("\n#  ", "\n  "))
    example = "examples:\n  it scores:\n    during: do first(all cards).when_played(1)\n    scores: [2, 0]\n"
    write(path, path.read_text(encoding="utf-8") + example)
    assert not list(Examples(load(path).ruleset).failures("it scores"))


def test_a_sheet_from_elsewhere_is_copied_but_over_nothing():
    write(Path("downloads/cards.csv"), SHEET)
    write(Path("taken/cards.csv"), "mine")
    Path("free").mkdir()
    assert "a copy" in run("new", "free/game.yaml", "--from-sheet", "downloads/cards.csv").output
    assert len(load("free/game.yaml").ruleset.cards) == 10
    assert run("new", "taken/game.yaml", "--from-sheet", "downloads/cards.csv").exit_code == 2
    assert [file.read_text() for file in Path("taken").iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("cards.csv", 'Name,Cost\nFox,"1,200"', "cards.csv:2:6"),
        ("cards.csv", "Name,Cost\n", "no cards"),
        ("cards.csv", "", "empty"),
        ("cards.xlsx", "PK", "CSV UTF-8"),
    ],
)
def test_a_sheet_that_cannot_be_read_leaves_no_file(name, content, words):
    write(Path(name), content)
    result = run("new", "game.yaml", "--from-sheet", name)
    assert result.exit_code == 1 and words in result.output
    assert not Path("game.yaml").exists()
