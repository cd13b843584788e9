"""What lies at the edge of native code gives the same figures, and says so if that is slow."""

import json
import subprocess
import sys
from fractions import Fraction

import pytest
from click.testing import CliRunner

from cardwright.cli.main import main
from cardwright.interpreter.engine import play_run
from cardwright.interpreter.native import host, module
from cardwright.interpreter.rules import load_text
from tests.interpreter.back_ends import assert_back_ends_agree

HEAD = """\
name: Edge
players: 2
uses: standard-deck
zones: {deck: {seen_by: nobody}}
state: {n: number, d: decimal, kept: list of list of number}
actions:
  go: {pick: {step: 1 to 3}, do: add step to n}
"""


def ruleset(*lines, more=""):
    return HEAD + more + "steps:\n  game: |\n" + "".join(f"    {line}\n" for line in lines)


def simulate(folder, text, *flags):
    (folder / "edge.yaml").write_text(text)
    result = CliRunner().invoke(
        main, ["simulate", str(folder / "edge.yaml"), "--seed=1", "--format=json", *flags]
    )
    return result, result.exit_code == 0 and json.loads(result.stdout)


@pytest.mark.parametrize(
    ("line", "scores"),
    [
        ("if n + unlimited > 0: add 1 to score[1]", {1}),
        ("if n - unlimited < 0: add 1 to score[1]", {1}),
        ("add 1 / power(7, 12 + n - n) to score[1]", {Fraction(1, 7**12)}),
    ],
)
def test_a_number_beyond_native_code_is_played_again(line, scores):
    run = play_run(load_text(ruleset("1 chooses go", line), "edge"), ["random"] * 2, 1, range(1, 6), 10)
    assert (run.replayed, set(run.outcomes.scores[0])) == (5, scores)


def test_only_a_run_with_many_replays_says_so(tmp_path):
    beyond = "if n = 1 and n + unlimited > 0: add 1 to score[1]"
    result, _ = simulate(tmp_path, ruleset("1 chooses go", beyond), "--games=60")
    assert result.stderr.count("played again") == 1
    assert not simulate(tmp_path, ruleset("1 chooses go"), "--games=60")[0].stderr


def test_a_fault_keeps_its_line_and_column(tmp_path):
    result, _ = simulate(tmp_path, ruleset("1 chooses go", "add 6 / (n - 2) to score[1]"))
    assert result.exit_code == 1 and "edge.yaml:11:9" in result.stderr and "divides by zero" in result.stderr


@pytest.mark.parametrize("cause", ["no wasmtime", "too large"])
def test_without_native_code_a_run_says_so_once_and_gives_the_same(cause, tmp_path, monkeypatch):
    text = ruleset("repeat 3: 1 chooses go", "add n to score[1]")
    _, usual = simulate(tmp_path, text, "--games=50")
    if cause == "no wasmtime":
        monkeypatch.setitem(sys.modules, "wasmtime", None)
        monkeypatch.setattr(host, "_engine", host._engine.__wrapped__)
    else:
        monkeypatch.setattr(module, "_LARGEST_MODULE", 5)
    result, figures = simulate(tmp_path, text, "--games=50")
    assert (
        figures == usual and result.stderr.count("slower") == 1 and cause.removeprefix("no ") in result.stderr
    )


def test_rules_that_compare_sentences_still_tell_them_apart():
    more = """terms: {label(k): '"number {k}"'}\n"""
    rules = load_text(
        ruleset("1 chooses go", "add count(distinct(label(k + n) for k in 1 to 3)) to score[1]", more=more),
        "edge",
    )
    run = play_run(rules, ["random"] * 2, 1, range(1, 3), 10)
    assert run.outcomes.scores[0] == [3, 3] and run.slow_because


def test_lists_that_are_kept_outlast_the_tidying_of_memory():
    lines = [
        "for round in 1 to 150:",
        "  let before be kept",
        "  1 chooses go",
        "  set d to count(1 to 500 + n)",
    ]
    lines += ["  set kept to last(before, 5) + ((n, round) + flatten(first(before, 1)),) - ((),)"]
    assert assert_back_ends_agree(load_text(ruleset(*lines), "edge"), 1, 1000)


def test_a_very_long_step_is_split():
    rules = load_text(
        ruleset("1 chooses go", *(f"for k in 1 to n mod 3: add k + {k} to d" for k in range(400))), "edge"
    )
    assert len(rules.lowered.blocks) > 10 and assert_back_ends_agree(rules, 1, 10)


def test_a_long_game_returns_to_python_on_the_way(monkeypatch):
    """Or Ctrl-C would have to wait for it."""
    rules = load_text(ruleset("repeat 60:", "  1 chooses go", "  repeat 900000: add 1 to n"), "edge")
    calls, call = [], rules.native.instance.call
    monkeypatch.setattr(
        rules.native.instance, "call", lambda name, *given: calls.append(name) or call(name, *given)
    )
    played = rules.native.play(1, range(1), [None] * 2, 100)
    assert not played.trapped and calls.count("play_batch") > 3 and played.burnt[0] > 60 * 900_000 * 8


def test_a_sealed_action_that_ends_the_game_counts_every_decision(tmp_path):
    text = ruleset("players choose stop at once", more='  stop: {do: end "Stopped." won by player}\n')
    assert simulate(tmp_path, text, "--games=10")[1]["decisions"] == 20


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps addresses")
def test_native_code_runs_under_a_cap_of_one_gigabyte():
    capped = "import resource; resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))"
    command = [
        sys.executable,
        "-c",
        f"{capped}; from cardwright.cli.main import main; main()",
        "simulate",
        "kuhn-poker",
    ]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
