"""A script that uses every command and flag of the release. It reads data and statuses, and few words."""

import csv
import json
import subprocess
import sysconfig
from pathlib import Path

import jsonschema
import pytest
import yaml

from cardwright.interpreter import load
from tests.pinned.pinning import HERE, NAMES, assert_holds, flowing, output, recorded, ruleset, run

KUHN = "kuhn-poker"
SHORT_RUN = "goofspiel --set rounds=3 --players 3 --games 30 --seed 2 --format json"
DATA = [
    f"simulate {SHORT_RUN}",
    "simulate kuhn-poker --games 6 --seed 1 --max-decisions 2 --format json",
    "simulate kuhn-poker --games 6 --seed 1 --max-decisions 2 --format csv",
    "simulate youscout --games 3 --seed 1 --seats always-stay --set multiplier=1.5 --format csv",
    "compare kuhn-poker leduc-poker --games 40 --seed 1 --format json",
    "compare kuhn-poker --vary ante=1,5 --set bet_size=2 --games 3 --seed 1 --max-decisions 2 --format csv",
    f"compare {SHORT_RUN} --seats random --seats matcher,random,random",
]


@pytest.fixture(autouse=True)
def empty_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "HOME", "XDG_DATA_HOME", "LOCALAPPDATA":
        monkeypatch.setenv(name, str(tmp_path))


def data(command):
    text = output(*command.split())
    return json.loads(text) if "json" in command else list(csv.DictReader(text.splitlines()))


def record():
    for command in DATA:
        yield command, data(command)


def saved(name="game.json"):
    return json.loads(Path(name).read_text(encoding="utf-8"))


def in_a_process(*arguments):
    command = [Path(sysconfig.get_path("scripts"), "cardwright"), *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True, timeout=120).stdout


@pytest.mark.parametrize("command", DATA)
def test_json_and_csv(command):
    found, pinned = data(command), recorded("commands")[command]
    assert_holds(found, pinned)
    if "csv" in command:
        assert [column for column in found[0] if column in pinned[0]] == list(pinned[0])


def test_jobs_give_the_same_figures():
    found = json.loads(in_a_process("simulate", *SHORT_RUN.split(), "--jobs", "2"))
    assert_holds(found, recorded("commands")[DATA[0]])
    assert_holds(data(f"{DATA[-1]} --jobs 1"), recorded("commands")[DATA[-1]])


def test_a_cluster_gives_the_same_figures():
    from distributed import LocalCluster

    here = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0", "processes": False}
    with LocalCluster(n_workers=1, threads_per_worker=1, **here) as cluster:
        for command in DATA[0], DATA[-1]:
            found = data(f"{command} --cluster {cluster.scheduler_address}")
            assert_holds(found, recorded("commands")[command])


@pytest.mark.parametrize(
    "command", [["simulate"], ["compare", "--vary", "ante=1,2"]], ids=lambda each: each[0]
)
def test_a_table_and_a_report(command):
    table = output(*command, KUHN, "--games", 5, "--format", "table", "--report", "report.html")
    page = Path("report.html").read_text(encoding="utf-8")
    assert "Kuhn Poker" in table and "Kuhn Poker" in page and "</html>" in page


def test_help_version_and_list():
    assert output("--version").startswith("cardwright ")
    for command in "list play resume replay rules new check show diff schema simulate compare".split():  # noqa: SIM905
        assert command in output("--help") and output(command, "-h") == output(command, "--help") != ""
    assert set(NAMES) <= set(output("list").split())


def test_wrong_usage_has_status_2_and_a_faulty_file_status_1():
    Path("cut.json").write_text('{"format": "cardwright saved game"')
    for command, status in {
        "shuffle": 2,
        f"play {KUHN} --players 9": 2,
        f"simulate {KUHN} --set anti=1": 2,
        f"simulate {KUHN} --games 0": 2,
        "check missing.yaml": 1,
        "replay cut.json": 1,
        "resume cut.json": 1,
    }.items():
        assert run(*command.split()).status == status, command


def test_a_game_is_played_saved_resumed_and_replayed():
    flags = "--seats human,human --players 2 --set ante=2 --seed 4 --save game.json --ascii --open"
    assert output("play", KUHN, *flags.split(), "--stack", "KS JS", typed="bet\nquit\n").isascii()
    header = {"format": "cardwright saved game", "game": KUHN, "seats": ["human", "human"], "seed": 4}
    start = {"options": {"ante": "2", "bet_size": "1"}, "stack": [["KS", "JS"]], "example": None}
    assert_holds(saved(), header | start | {"actions": ["bet"]})
    assert "The higher card wins." in output("resume", "game.json", "--ascii", "--open", typed="call\n")
    assert saved()["actions"] == ["bet", "call"]
    assert "The higher card wins." in output("replay", "game.json", "--ascii", "--open")


def test_resume_and_replay_find_the_autosave():
    output("play", KUHN, "--seats", "human", "--open", typed="bet\n")
    assert "Seat 2 has folded." in output("resume", "--open", typed="fold\n")
    assert "Seat 2 has folded." in output("replay")


def test_a_released_save_is_resumed():
    game = saved(HERE.parent / "fixtures/saves/youscout.json")
    Path("game.json").write_text(json.dumps(game | {"actions": game["actions"][:5]}))
    output("resume", "game.json", typed="".join(f"{action}\n" for action in game["actions"][5:]))
    assert saved()["actions"] == game["actions"]


def test_the_commands_of_the_prompt():
    looking = (
        "help, help bid, rules, rules goal, look, log, moves, why, why not bid 5S, hint, example, reload"
    )
    typed = [
        "bid AS",
        *looking.split(", "),
        "? 6 * 7 + 1000",
        "bid 2S",
        "undo",
        "undo",
        "redo",
        "save game.json",
    ]
    flags = "--seats human,random --seed 1 --set rounds=3 --open"
    assert "1042" in output("play", "goofspiel", *flags.split(), typed="\n".join([*typed, "/quit\n"]))
    assert saved()["actions"][::2] == ["bid AS"]


def test_bots_play_alone_from_a_seed_or_an_example():
    assert "Kuhn Poker" in output("play", KUHN, "--seats", "search:5,random", "--seed", 1)
    row = recorded("commands")[DATA[3]][0]
    flags = ["--seats", "always-stay", "--set", "multiplier=1.5", "--seed", row["seed"]]
    assert row["ending"] in flowing(output("play", "youscout", *flags))
    example = ["--example", "a check may be answered", "--seats", "human", "--open"]
    assert "Seat 1 has folded." in output("play", KUHN, *example, typed="fold\n")


def test_the_rulebook_applies_options():
    flags = ["goofspiel", "--players", 3, "--set", "rounds=11"]
    text, markdown = (output("rules", *flags, "--format", format) for format in ("text", "markdown"))
    assert text == output("rules", *flags) != output("rules", "goofspiel", "--players", 3)
    assert markdown.startswith("# Goofspiel") and text.startswith("Goofspiel")


def test_new_files_pass_check_and_are_never_overwritten():
    output("new", "whole.yaml")
    output("new", "variant.yaml", "--from", KUHN)
    output("check", "whole.yaml", "variant.yaml", "--quick", "--format", "text")
    assert run("new", "variant.yaml").status != 0
    assert yaml.safe_load(Path("variant.yaml").read_bytes())["extends"] == KUHN


def test_check_plays_games_and_reports_in_json():
    Path("slip.yaml").write_text("extends: kuhn-poker\nsteps:\n  game: shuffle dock\n")
    Path("broken.yaml").write_text("extends: kuhn-poker\nadd:\n  invariants:\n    small: sum(staked) < 9\n")
    for flags, code, line, column in [
        (["slip.yaml"], "unknown-name", 3, 17),
        (["broken.yaml", "--players", 2, "--set", "ante=5"], "broken-invariant", 4, 12),
    ]:
        result = run("check", *flags, "--format", "json")
        first = json.loads(result.out)["diagnostics"][0]
        assert_holds(
            first, {"severity": "error", "code": code, "file": flags[0], "line": line, "column": column}
        )
        assert result.status == 1 and first["message"]
    assert json.loads(output("check", "broken.yaml", "--quick", "--format", "json"))["diagnostics"] == []


def test_show_diff_and_schema():
    Path("variant.yaml").write_text("extends: kuhn-poker\noptions: {ante: 7}\n")
    Path("merged.yaml").write_text(output("show", "variant.yaml"), encoding="utf-8")
    assert load("merged.yaml").start(1).view()["state"]["staked[1]"] == 7
    assert yaml.safe_load(output("show", "variant.yaml", "options.ante"))["options"]["ante"]["default"] == 7
    assert "options.ante.default" in output("diff", KUHN, "variant.yaml")
    validator = jsonschema.Draft202012Validator(json.loads(output("schema")))
    validator.validate(yaml.safe_load(Path(ruleset(KUHN, "frozen")).read_bytes()))
    assert not validator.is_valid({"nmae": "Slip"})
