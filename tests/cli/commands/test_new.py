import random
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from cardwright.cli.main import main
from cardwright.dsl.base.diagnostics import Report
from cardwright.dsl.loading import read_ruleset
from cardwright.dsl.reader.files import shipped_names
from cardwright.interpreter import load


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def new(*arguments):
    return CliRunner().invoke(main, ["new", *arguments])


def findings(file):
    report = Report()
    read_ruleset(file, report)
    return report


@pytest.mark.parametrize("players", [2, 4])
def test_the_tiny_game_plays_to_its_end(players):
    assert new("my-game.yaml").exit_code == 0
    game, rng = load("my-game.yaml", players=players).start(seed=1), random.Random(1)
    while not game.over:
        game.apply(rng.choice(game.legal()))
    assert sum(game.scores) == 5


def test_the_tiny_game_passes_the_whole_check():
    new("my-game.yaml")
    result = CliRunner().invoke(main, ["check", "my-game.yaml"])
    assert result.exit_code == 0
    assert "warning[" not in result.output


@pytest.mark.parametrize("game", shipped_names())
def test_a_variant_starts_with_every_sample_switched_on(game):
    assert new("mine.yaml", "--from", game).exit_code == 0
    text = Path("mine.yaml").read_text(encoding="utf-8")
    assert "\n# add:\n" in text
    Path("mine.yaml").write_text(re.sub(r"(?m)^#(?: |$)", "", text), encoding="utf-8")
    assert load("mine.yaml").start(seed=1).legal()


def test_a_variant_of_a_path_finds_its_parent_from_its_own_folder():
    Path("jeux: d'été").mkdir()
    Path("mine").mkdir()
    new("jeux: d'été/base #1.yaml")
    result = new("mine/it's $mine.yaml", "--from", "jeux: d'été/base #1.yaml")
    assert shlex.split(result.stdout.splitlines()[-1]) == ["cardwright", "play", "mine/it's $mine.yaml"]
    assert Path("mine/it's $mine.yaml").read_text(encoding="utf-8").startswith('extends: "../jeux: ')
    assert findings("mine/it's $mine.yaml").diagnostics == []


def test_a_file_is_never_overwritten():
    Path("mine.yaml").write_text("precious")
    result = new("mine.yaml")
    assert (result.exit_code, Path("mine.yaml").read_text()) == (2, "precious")
    assert "already exists" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "status"),
    [(["mine"], 2), (["nowhere/mine.yaml"], 2), (["mine.yaml", "--from", "nothing"], 1)],
)
def test_a_refusal_leaves_no_file(arguments, status):
    assert new(*arguments).exit_code == status
    assert list(Path().iterdir()) == []
