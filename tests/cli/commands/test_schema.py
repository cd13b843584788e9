import json

import pytest
import yaml
from click.testing import CliRunner
from jsonschema import Draft202012Validator

from cardwright.cli.main import main
from cardwright.dsl.reader.files import GAMES


@pytest.fixture(scope="module")
def schema():
    return json.loads(CliRunner().invoke(main, ["schema"]).stdout)


def as_an_editor_reads(text):
    def with_text_keys(data):
        if isinstance(data, dict):
            return {str(key): with_text_keys(inner) for key, inner in data.items()}
        return [with_text_keys(item) for item in data] if isinstance(data, list) else data

    return with_text_keys(yaml.safe_load(text))


def test_it_is_a_schema_in_which_every_key_is_described(schema):
    Draft202012Validator.check_schema(schema)
    for record in (schema, *schema["$defs"].values()):
        for key, field in record.get("properties", {}).items():
            assert "description" in field or "description" in schema["$defs"][field["$ref"].split("/")[-1]], (
                key
            )


def test_an_editor_accepts_every_shipped_file(schema):
    validator = Draft202012Validator(schema)
    for path in GAMES.rglob("*.yaml"):
        assert validator.is_valid(as_an_editor_reads(path.read_text(encoding="utf-8"))), path


@pytest.mark.parametrize(
    "text", ["extends: a\nzonez: {}", "extends: a\nzones: {a: {seen_by: all}}", "name: a\nsteps: {game: b}"]
)
def test_an_editor_sees_a_mistake(schema, text):
    assert not Draft202012Validator(schema).is_valid(as_an_editor_reads(text))


def resolved(schema, field):
    return {**schema["$defs"].get(field.get("$ref", "").split("/")[-1], {}), **field}


def test_no_hover_takes_its_heading_from_the_whole_ruleset(schema):
    assert [
        key for key, field in schema["properties"].items() if "title" not in resolved(schema, field)
    ] == []


@pytest.mark.parametrize("key", ["extends", "uses", "name", "about", "players", "remove"])
def test_true_and_false_are_not_offered_where_they_mean_nothing(schema, key):
    field = resolved(schema, schema["properties"][key])
    assert "boolean" not in field["type"]
    assert "boolean" not in resolved(schema, field.get("items", field))["type"]
