"""Saved games from earlier releases. If one fails, mend the code, and never the file."""

import json

import pytest

from cardwright.dsl.reader.files import shipped_names
from cardwright.interpreter.saves import read_record
from tests.cli.prompt.prompt_tools import flowing, run
from tests.fixtures.saves.make_saves import FOLDER, RESULTS, result

EXPECTED = json.loads(RESULTS.read_text())


def test_each_shipped_ruleset_has_a_save_and_each_save_a_result():
    saves = {file.stem for file in FOLDER.glob("*.json") if file != RESULTS}
    assert set(shipped_names()) <= saves, "run: python tests/fixtures/saves/make_saves.py"
    assert saves == set(EXPECTED)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_released_save_still_gives_its_result(name):
    record = read_record((FOLDER / f"{name}.json").read_bytes())
    game = record.start(record.rules(name))
    for action in record.actions:
        game.apply(action)
    assert result(game) == EXPECTED[name]


def test_a_released_save_is_shown_to_its_end():
    assert EXPECTED["youscout"]["reason"] in flowing(run("replay", FOLDER / "youscout.json"))


def test_a_released_save_keeps_its_notes():
    notes = read_record((FOLDER / "with-notes-and-rolls.json").read_bytes()).notes
    assert notes == ((2, 1, "The die seems kind: «6» again", False), (2, 1, "This one is taken back", True))
