"""`-o FILE`, and the other files that commands write."""

import codecs
import csv
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from cardwright.cli.main import main

SIMULATE = "simulate kuhn-poker --games 40 --seed 1"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(command, status=0):
    result = CliRunner().invoke(main, command.split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("list", 0),
        ("schema", 0),
        ("show youscout", 0),
        ("rules kuhn-poker --format markdown", 0),
        ("diff youscout youscout-war", 0),
        ("check missing.yaml kuhn-poker --quick", 1),
        ("check missing.yaml --format json", 1),
        (f"{SIMULATE} --format json", 0),
        ("compare kuhn-poker kuhn-poker --games 5 --seed 1", 0),
    ],
)
def test_the_file_holds_in_utf_8_what_would_be_printed(command, status):
    Path("out").write_text("old")
    result = run(f"{command} -o out", status)
    assert (result.stdout, result.stderr) == ("", "Wrote out\n")
    assert Path("out").read_bytes() == run(command, status).stdout.encode() != b""


def test_a_dash_is_standard_output():
    assert run("schema -o -").stdout == run("schema").stdout and not os.listdir()


def test_a_csv_file_has_a_byte_order_mark_and_an_empty_number_no_quotes():
    command = f"{SIMULATE} --max-decisions 2 --format csv"
    run(f"{command} -o games.csv")
    printed = run(command).stdout
    assert Path("games.csv").read_bytes() == codecs.BOM_UTF8 + printed.encode()
    assert printed.startswith('"game",') and ",0,,2," in printed and '""' not in printed
    assert {row["won:1"] for row in csv.DictReader(printed.splitlines())} == {"", "0", "1"}


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("rules child.yaml -o child.yaml", "left as it is"),
        ("show child.yaml -o ./child.yaml", "left as it is"),
        ("show child.yaml options -o parent.yaml", "left as it is"),
        ("schema -o missing/schema.json", "no folder"),
        ("schema -o .", "is a directory"),
        (f"{SIMULATE} -o page.html --report ./page.html", "the same file"),
    ],
)
def test_a_slip_loses_nothing(command, message):
    files = {"parent.yaml": "extends: kuhn-poker\n", "child.yaml": "extends: parent.yaml\n"}
    for name, text in files.items():
        Path(name).write_text(text)
    assert message in run(command, status=2).stderr
    assert {name: Path(name).read_text() for name in os.listdir()} == files


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
@pytest.mark.parametrize(
    "command",
    [
        "new mine.yaml",
        "schema -o old.html",
        "simulate kuhn-poker --games 900 --format csv -o old.html",
        "simulate kuhn-poker --games 1 --report old.html",
    ],
)
def test_a_write_that_fails_names_the_file_and_changes_nothing(command):
    import matplotlib.font_manager  # noqa: F401 (it may write a cache, which the limit would cut short)

    Path("old.html").write_text("old")
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99))"
    program = f"from cardwright.cli.main import main; {limit}; main()"
    result = subprocess.run(
        [sys.executable, "-Bc", program, *command.split()], capture_output=True, text=True
    )
    assert result.returncode and command.split()[-1] in result.stderr and "too large" in result.stderr
    assert {name: Path(name).read_text() for name in os.listdir()} == {"old.html": "old"}
