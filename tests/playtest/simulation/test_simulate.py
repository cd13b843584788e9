"""`simulate`: its figures, its formats, and what it says when something is wrong."""

import csv
import shlex
import sys
from statistics import mean

import pytest

from cardwright.interpreter import load
from cardwright.playtest.bots.seats import Seats


def rows_of(result):
    return list(csv.DictReader(result.stdout.splitlines()))


def holds(figure, truth):
    """Within 1.6 times the interval, which is 3 standard errors, and the interval is of use."""
    low, high = figure["interval"]
    return abs(figure["value"] - truth) <= 0.8 * (high - low) < 0.2 * truth


def test_every_figure_meets_the_odds(die, figures):
    found = figures("simulate", die(), "--games=4000")
    first, second = found["seats"]
    assert (found["games"], found["unfinished"], found["partial"]) == (4000, 0, False)
    assert found["decisions"] == round(found["length"]["value"] * 4000)
    assert holds({"value": first["win_rate"], "interval": first["win_rate_interval"]}, 3 / 6)
    assert holds({"value": second["win_rate"], "interval": second["win_rate_interval"]}, 3 / 6)
    assert holds({"value": first["mean_score"], "interval": first["mean_score_interval"]}, 3.5 / 3)
    assert holds(found["draws"], 1 / 6) and holds(found["shared_wins"], 1 / 6)
    assert holds(found["length"], 3.5) and found["choices"] == {"value": 4, "interval": [4, 4]}
    assert list(found["endings"]) == ["A one.", "A two.", "A {rolled} is enough.", "Too low."]
    assert holds(found["endings"]["A {rolled} is enough."], 2 / 6)
    assert holds(found["actions"]["wave"], 1.75) and found["actions"]["never"]["value"] == 0
    assert holds(found["rules"]["big"], 1 / 6) and holds(found["measures"]["high"], 1 / 2)
    even, odd = found["measures"]["roll"]["by"].values()
    assert holds(even, 4) and holds(odd, 3) and even["games"] + odd["games"] == 4000


def test_a_solitaires_loss_is_no_draw_and_partners_share_nothing(die, figures):
    assert figures("simulate", die(), "--players=1", "--games=50")["draws"] is None
    partners = die(
        ("default_players: 2", "default_players: 4\nteams: 2"),
        ("1 to 4", "4"),
        ("by players", "by team_of(first(players))"),
    )
    found = figures("simulate", partners, "--games=100")
    assert found["shared_wins"]["value"] == 0 < found["seats"][2]["win_rate"]


def test_unfinished_games_are_counted_apart(die, figures, cardwright):
    arguments = ["simulate", die(), "--set=stuck_on=1", "--max-decisions=50", "--games=600"]
    found = figures(*arguments)
    finished = 600 - found["unfinished"]
    assert 70 < found["unfinished"] < 130 and found["draws"]["value"] == 0
    assert found["decisions"] == round(found["length"]["value"] * finished) + 50 * found["unfinished"]
    assert sum(ending["value"] for ending in found["endings"].values()) == pytest.approx(1)
    assert f"{found['unfinished']} of 600 games had not ended" in cardwright(*arguments, "--seed=1").stdout


def test_a_game_that_never_ends_has_no_figures(die, figures, cardwright, tmp_path):
    arguments = ["simulate", die(("rolled = stuck_on", "true")), "--max-decisions=9", "--games=3"]
    found = figures(*arguments)
    assert (found["unfinished"], found["decisions"], found["length"]["value"]) == (3, 27, None)
    assert (found["seats"][0]["win_rate_interval"], found["seats"][0]["mean_score"]) == ([0, 1], None)
    assert "never fired" not in cardwright(*arguments, "--report", tmp_path / "page.html").stdout
    assert {(row["finished"], row["won:1"]) for row in rows_of(cardwright(*arguments, "--format=csv"))} == {
        ("0", "")
    }


def test_a_game_that_ends_on_its_last_allowed_decision_is_finished(die, figures):
    assert figures("simulate", die(), "--max-decisions=6", "--games=60")["unfinished"] == 0


@pytest.mark.parametrize("steps", ["shuffle deck", 'end "At once." won by nobody'])
def test_a_game_with_no_decision(tmp_path, cardwright, figures, steps):
    path = tmp_path / "still.yaml"
    path.write_text(
        "name: Still\nplayers: 2\nuses: standard-deck\n"
        f"zones: {{deck: {{seen_by: nobody}}}}\nsteps:\n  game: {steps}\n"
    )
    found = figures("simulate", path, "--games=2")
    assert (found["decisions"], found["choices"]["value"], len(found["endings"])) == (0, None, 1)
    assert "too few games" in cardwright("simulate", path, "--games=1").stdout


def test_the_rows_add_up_to_the_figures_and_each_seed_replays(cardwright, figures):
    arguments = ["simulate", "yin-yang", "--games=12", "--set=loss_factor=0.125"]
    rows, found = rows_of(cardwright(*arguments, "--seed=1", "--format=csv")), figures(*arguments)
    assert [int(row["game"]) for row in rows] == list(range(1, 13))
    assert mean(float(row["score:2"]) for row in rows) == pytest.approx(found["seats"][1]["mean_score"])
    assert mean(int(row["won:3"]) for row in rows) == pytest.approx(found["seats"][2]["win_rate"])
    choices = sum(int(row["choices"]) for row in rows)
    assert choices / found["decisions"] == pytest.approx(found["choices"]["value"])
    rules, seed = load("yin-yang", {"loss_factor": "0.125"}), int(rows[-1]["seed"])
    game, seats, offered = rules.start(seed), Seats(rules, ["random"] * 4, seed), 0
    while not game.over:
        offered += len(game.legal())
        game.apply(seats.choose(game))
    assert [float(rows[-1][f"score:{seat}"]) for seat in (1, 2, 3, 4)] == list(game.scores)
    assert (int(rows[-1]["decisions"]), int(rows[-1]["choices"])) == (len(game.history), offered)


def test_the_table_names_its_seed_and_each_part(die, cardwright):
    text = cardwright("simulate", die(), "--games=200").stdout
    seed = text.split("seed ")[1].split(",")[0]
    assert cardwright("simulate", die(), "--games=200", "--seed", seed).stdout == text
    for part in ("seat 2 (random)", "no winner", "Too low.", "rolled mod 2 = 1", "never fired: never", "big"):
        assert part in text


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "\\t="])
def test_a_formula_stays_text_in_a_spreadsheet(die, cardwright, start):
    path = die(
        ('"Too low."', f'"{start}SUM(A1);=1"'.replace("\\t", " ")), ("by: rolled mod 2", """by: '"=A1"'""")
    )
    result = cardwright("simulate", path, "--games=40", "--seed=1", "--format=csv")
    assert f""","'{start[-1]}SUM(A1);=1",""" in result.stdout
    assert {row["by:roll"] for row in rows_of(result)} == {"'=A1"}


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_first_failure_comes_with_a_command_that_shows_it(die, cardwright, jobs):
    path = die(name="it's $HOME.yaml")
    arguments = ["simulate", path, "--seed=3", "--players=3", "--format=csv"]
    sixes = [row for row in rows_of(cardwright(*arguments, "--games=60")) if row["measure:roll"] == "6"]
    result = cardwright(*arguments, "--set=fails_on=6", f"--jobs={jobs}", status=1)
    assert len(rows_of(result)) == int(sixes[0]["game"]) - 1
    place = f"{path}:41:"
    assert "divides by zero" in result.stderr and place in result.stderr
    program, *command = shlex.split(result.stderr.splitlines()[-1])
    assert program == "cardwright" and sixes[0]["seed"] in command
    assert place in cardwright(*command, status=1).output


def test_a_failing_measure_is_named(die, cardwright):
    result = cardwright("simulate", die(("value: rolled >= 4", "value: 1 / (rolled - 4)")), status=1)
    assert 'in the measure "high"' in result.stderr and not result.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--games 0", "--games"),
        ("--jobs 0", "--jobs"),
        *((f"--{flag} {10**19}", flag) for flag in ("games", "max-decisions", "jobs", "players")),
        ("--seats human", "only bots"),
        ("--seats randon", 'did you mean "random"'),
        ("--set neded=1", 'did you mean "needed"'),
        ("--players 9", "1 to 4 players"),
        ("--report die.yaml", '"die.html"'),
        ("--report missing/page.html", "no folder"),
        ("--jobs 2 --cluster unused", "not both"),
        ("--cluster ''", "needs an address"),
    ],
)
def test_wrong_usage(die, cardwright, arguments, message):
    assert message in cardwright("simulate", die(), *shlex.split(arguments), status=2).stderr


@pytest.mark.parametrize(
    ("extra", "module", "library", "value"),
    [
        ("report", "reports.page", "jinja2", "page.html"),
        ("cluster", "simulation.cluster", "distributed", "unused"),
    ],
)
def test_a_missing_extra_says_how_to_install_it(
    die, cardwright, monkeypatch, tmp_path, extra, module, library, value
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, library, None)
    monkeypatch.delitem(sys.modules, f"cardwright.playtest.{module}", raising=False)
    monkeypatch.delattr(f"cardwright.playtest.{module}", raising=False)
    result = cardwright("simulate", die(), f"--{extra}", value, status=1)
    assert f'pip install ".[{extra}]"' in result.stderr and not result.stdout
