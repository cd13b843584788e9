import csv
import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from cardwright.cli.main import main
from tests.cli.prompt.prompt_tools import flowing, play_tiny, run, saved
from tests.tabletop.tabletop_tools import tiny

FIXTURES = Path(__file__).parents[2] / "fixtures/saves"
MEASURE = ("rulebook:", "measures:\n  lead: {value: 'score[1] - score[2]', by: 'score[1] > 25'}\nrulebook:")


@pytest.fixture(autouse=True)
def empty_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "HOME", "XDG_DATA_HOME", "LOCALAPPDATA":
        monkeypatch.setenv(name, str(tmp_path / "data"))


def review(*arguments, status=0):
    result = CliRunner().invoke(main, ["review", *map(str, arguments), "--format", "json"])
    assert result.exit_code == status, result.output
    return json.loads(result.stdout)


def bots_play(file, seed, game="tiny.yaml", *more):
    run("play", game, "--seats", "random", "--seed", seed, "--save", file, *more)


def files_of(found):
    return [[Path(save["file"]).name for save in group["saves"]] for group in found["groups"]]


def test_the_figures_are_those_that_simulate_gives_for_the_same_games():
    command = ["simulate", tiny(MEASURE), "--games", 6, "--seed", 5, "--format"]
    for row in csv.DictReader(run(*command, "csv").splitlines()):
        bots_play(f"{row['seed']}.json", row["seed"])
    simulated, (group,) = json.loads(run(*command, "json")), review(".")["groups"]
    shared = simulated.keys() - {"game", "seed", "partial"}
    assert {key: group[key] for key in shared} == {key: simulated[key] for key in shared}
    assert group["games"] == group["measures"]["lead"]["games"] == 6


def test_notes_and_where_a_game_stopped_are_given_in_every_form():
    note = '<script>alert("é")</script> {{ 7*7 }}'
    play_tiny(f"note {note}", "KS", "note gone", "undo", "QH", extra=["--save", "a&b.json"])
    (group,) = review("a&b.json", "--report", "r.html")["groups"]
    (save,) = group["saves"]
    assert (group["unfinished"], save["finished"], save["decisions"], save["actor"]) == (1, False, 2, 1)
    assert save["notes"] == [
        {"decision": 1, "seat": 1, "text": note, "taken_back": False, "move": "play QH"},
        {"decision": 1, "seat": 1, "text": "gone", "taken_back": True, "move": None},
    ]
    table, page = flowing(run("review", "a&b.json")), Path("r.html").read_text(encoding="utf-8")
    assert 'Stopped after 2 decisions, the last "play 3H". Seat 1 was to play.' in table
    assert f'Seat 1 at decision 1, before "play QH": {note}' in table
    assert "&lt;script&gt;" in page and "<script" not in page and "{{ 7*7 }}" in page and "a&amp;b" in page


def test_versions_options_and_stacked_games_are_kept_apart():
    bots_play("a.json", 1, tiny())
    bots_play("b.json", 2, tiny(("add card.ace_high", "add card.ace_low")))
    bots_play("c.json", 3, tiny(("zones:", "# only a comment\nzones:"), file="moved.yaml"))
    bots_play("d.json", 4, "moved.yaml", "--set", "size=2")
    bots_play("e.json", 5, "moved.yaml", "--stack", "KS")
    found = review("*.json", FIXTURES / "kuhn-poker.json")
    assert files_of(found) == [["a.json", "c.json"], ["d.json"], ["e.json"], ["b.json"], ["kuhn-poker.json"]]
    first, _, _, other, _ = found["groups"]
    assert first["version"] != other["version"] and (first["changes"], other["changes"]) == (
        [],
        ["actions.play"],
    )


def test_a_damaged_file_is_named_and_stops_nothing():
    bots_play("good.json", 1, tiny())
    good = saved("good.json")
    Path("cut.json").write_text(Path("good.json").read_text()[:200])
    Path("moves.json").write_text(json.dumps(good | {"actions": ["play ZZ"]}))
    Path("rules.json").write_text(json.dumps(good | {"ruleset": ["name: ["]}))
    Path("seats.json").write_text(json.dumps(good | {"seats": ["human"]}))
    Path("wide.json").write_text(json.dumps(good, indent=1), encoding="utf-16")
    found = review(".", "gone.json", status=1)
    assert files_of(found) == [["good.json"]] and found["copies"] == [
        {"file": "wide.json", "of": "good.json"}
    ]
    causes = {
        "cut": "cut short",
        "moves": "decision 1",
        "rules": "line 1",
        "seats": "not 1",
        "gone": "no file",
    }
    assert [each["file"] for each in found["unread"]] == [f"{name}.json" for name in causes]
    assert all(cause in each["reason"] for cause, each in zip(causes.values(), found["unread"], strict=True))
    assert "no saved game to review" in run("review", "cut.json", status=1)


@pytest.mark.parametrize("names", [["sent [1]"], ['sent [1]"'], ["sent [1]/*"], ["s*", "sent [1]/?.json"]])
def test_folders_and_wildcards_as_windows_passes_them(names):
    Path("sent [1]/more").mkdir(parents=True)
    bots_play("sent [1]/a.json", 1, tiny())
    bots_play("sent [1]/more/B.JSON", 2)
    Path("sent [1]/._a.json").write_bytes(b"\0\5")
    assert files_of(review(*names)) == [["a.json", "B.JSON"]]


def test_the_output_is_neither_a_save_nor_taken_for_one():
    shutil.copy(FIXTURES / "kuhn-poker.json", "a.json")
    assert "is a saved game" in run("review", ".", "-o", "a.json", status=2)
    for _ in range(2):
        run("review", ".", "--format", "json", "-o", "out.json")
    assert files_of(saved("out.json")) == [["a.json"]]
