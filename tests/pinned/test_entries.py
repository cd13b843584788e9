"""The shipped rulesets keep the names of their entries, since variants rest on them."""

import re

import pytest
import yaml

from tests.pinned.pinning import NAMES, output, recorded, ruleset

NAMED_IN_AN_ACTION = ("pick", "requires", "if_able")
FIELDS_OF_CARDS = {"about", "each", "only", "id", "name", "copies", "start_in"}


def entries(game):
    """The names in each part of the merged ruleset, by the part's path."""
    merged = yaml.load(output("show", game), yaml.BaseLoader)
    found = {part: list(held) for part, held in merged.items() if isinstance(held, dict)}
    for part in {"terms", "steps"} & set(found):
        # A variant may call it, and so rests on the number of its parameters too.
        found[part] = [re.sub(r"(?<=[(,])[^,)]+", "_", name) for name in found[part]]
    for name, action in merged["actions"].items():
        found |= {f"actions.{name}.{key}": list(action[key]) for key in NAMED_IN_AN_ACTION if key in action}
    for name, option in merged.get("options", {}).items():
        found |= {f"options.{name}.choices": option["choices"]} if "choices" in option else {}
    for name, cards in merged["cards"].items():
        found[f"cards.{name}"] = [column for column in cards if column not in FIELDS_OF_CARDS]
    for name, table in merged.get("tables", {}).items():
        columns, *rows = cells(table)
        found |= {f"tables.{name} columns": columns, f"tables.{name} rows": [row[0] for row in rows]}
    return {path: names for path, names in sorted(found.items()) if names}


def cells(table):
    return (
        [re.split(r"\s{2,}", line.strip()) for line in table.splitlines()]
        if isinstance(table, str)
        else table
    )


def record():
    for name in NAMES:
        yield name, entries(ruleset(name, "frozen"))


@pytest.mark.parametrize("name", NAMES)
def test_no_entry_is_lost_or_renamed(name):
    found, pinned = entries(name), recorded("entries")[name]
    assert [
        f"{path}: {each}" for path in pinned for each in pinned[path] if each not in found.get(path, [])
    ] == []
