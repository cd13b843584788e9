import pytest
from click.testing import CliRunner

from cardwright.cli.main import main

GAME = """\
name: Small
players: 2
tables:
  t: [[key, a, b], [1.5, 1, 2], [x, 3, 4]]
terms: {near(card): 1, far: 2}
steps: {game: "a\\nb\\n"}
"""


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments])


@pytest.mark.parametrize(
    ("part", "shown"),
    [
        ("players", "players: 2\n"),
        ("terms.near", "terms:\n  near(card): 1\n"),
        ("steps.game", "steps:\n  game: |\n    a\n    b\n"),
        ("tables.t", "tables:\n  t: |\n    key  a  b\n    1.5  1  2\n    x    3  4\n"),
        ("tables.t.1.5.b", "tables:\n  t:\n    1.5:\n      b: 2\n"),
        ("tables.t.a", "tables:\n  t:\n    a:\n      1.5: 1\n      x: 3\n"),
    ],
)
def test_a_part_comes_under_its_keys(tmp_path, part, shown):
    (tmp_path / "game.yaml").write_text(GAME)
    assert run("show", tmp_path / "game.yaml", part).stdout == shown


@pytest.mark.parametrize("part", ["options", "tables.scores.A7", "notation", "rules.upper_cup", "steps"])
def test_a_part_pasted_into_a_variant_changes_nothing(tmp_path, part):
    shown = run("show", "youscout", part)
    assert shown.exit_code == 0
    (tmp_path / "mine.yaml").write_text(f"extends: youscout\n{shown.stdout}", encoding="utf-8")
    assert run("show", tmp_path / "mine.yaml").stdout == run("show", "youscout").stdout


def test_a_misspelt_part_is_wrong_usage():
    result = run("show", "youscout", "tables.scroes")
    assert (result.exit_code, result.stdout) == (2, "")
    assert 'did you mean "scores"?' in result.stderr


def test_a_misspelt_game_is_the_rulesets_fault():
    result = run("show", "yin-yan")
    assert (result.exit_code, result.stdout) == (1, "")
    assert 'did you mean "yin-yang"?' in result.stderr


@pytest.mark.parametrize("arguments", [["a\x1b[2J"], ["youscout", "a\x1b[2J"]])
def test_an_argument_cannot_command_the_terminal(arguments):
    assert "a\ufffd[2J" in run("show", *arguments).stderr
