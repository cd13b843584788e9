"""A run says when an invariant breaks, and gives the same figures as without it."""

import json

import pytest
from click.testing import CliRunner

from cardwright.cli.main import main
from cardwright.interpreter import load
from cardwright.playtest import simulate

THREE = "extends: leduc-poker\nplayers: 3\ndefault_players: 3\n"


def test_the_command_warns_and_goes_on(tmp_path):
    def run(text):
        (tmp_path / "three.yaml").write_text(text)
        words = ["simulate", str(tmp_path / "three.yaml"), "--games", "5", "--seed", "1", "--format", "json"]
        return CliRunner().invoke(main, words)

    warned, silent = run(THREE), run(f"{THREE}remove: invariants")
    assert 'warning[broken-invariant]: the invariant "a_game_for_two"' in warned.stderr
    assert "invariant" not in silent.stderr
    assert (warned.exit_code, json.loads(warned.stdout)) == (0, json.loads(silent.stdout))


def test_the_function_warns(tmp_path):
    (tmp_path / "three.yaml").write_text(THREE)
    with pytest.warns(RuntimeWarning, match="a_game_for_two"):
        simulate(load(tmp_path / "three.yaml"), games=5, seed=1)


def test_balance_warns_too(tmp_path):
    (tmp_path / "three.yaml").write_text(THREE)
    result = CliRunner().invoke(
        main, ["balance", str(tmp_path / "three.yaml"), "--games", "2", "--seed", "1"]
    )
    assert result.exit_code == 0 and "a_game_for_two" in result.stderr
