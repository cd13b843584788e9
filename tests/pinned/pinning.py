"""What the pinned tests and their recorder share. They use only what is public in Cardwright."""

import hashlib
import io
import json
import sys
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import pytest

HERE = Path(__file__).parent
RECORDS = HERE / "records"
FROZEN = HERE / "rulesets"
"""The released rulesets. Only `extends` and `uses` differ: they name the copies here, by path."""
NAMES = sorted(path.stem for path in FROZEN.glob("*.yaml"))
FORMS = ["frozen", "shipped"]


def ruleset(name, form):
    return str(FROZEN / f"{name}.yaml") if form == "frozen" else name


@cache
def recorded(topic):
    return json.loads((RECORDS / f"{topic}.json").read_text(encoding="utf-8"))


def plain(value):
    """As a record holds it: a tuple is a list, and a fraction is its text."""
    return json.loads(json.dumps(value, default=str))


def digest(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:8]


def flowing(text):
    return " ".join(text.split())


def differences(found, pinned, where=""):
    """Where `found` departs from `pinned`. An object may gain keys, and a float may round otherwise."""
    if isinstance(pinned, dict) and isinstance(found, dict):
        for key, value in pinned.items():
            if key in found:
                yield from differences(found[key], value, f"{where}/{key}")
            else:
                yield f"{where}/{key} is missing"
    elif isinstance(pinned, list) and isinstance(found, list) and len(found) == len(pinned):
        for index, pair in enumerate(zip(found, pinned, strict=True)):
            yield from differences(*pair, f"{where}/{index}")
    elif type(found) is not type(pinned) or found != _roughly(pinned):
        yield f"{where} is {found!r}, and was {pinned!r}"


def _roughly(value):
    return pytest.approx(value, rel=1e-8, abs=1e-9) if isinstance(value, float) else value


def assert_holds(found, pinned):
    changed = list(differences(plain(found), pinned))
    assert not changed, "\n".join(changed[:5])


class Run(NamedTuple):
    status: int
    out: str
    err: str


def run(*arguments, typed=""):
    """The installed command, called in this process, since starting a new one costs more than most runs."""
    streams = {
        name: io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", write_through=True)
        for name, text in [("stdin", typed), ("stdout", ""), ("stderr", "")]
    }
    with patch.multiple(sys, argv=["cardwright", *map(str, arguments)], **streams):
        try:
            status = _command()()
        except SystemExit as exit:
            status = exit.code
    out, err = (streams[name].buffer.getvalue().decode() for name in ("stdout", "stderr"))
    return Run(status or 0, out.replace("\r\n", "\n"), err)


def output(*arguments, typed=""):
    result = run(*arguments, typed=typed)
    assert result.status == 0, result.err or result.out
    return result.out


@cache
def _command():
    return entry_points(group="console_scripts")["cardwright"].load()
