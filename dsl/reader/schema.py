"""The JSON Schema, as a tree that reading, merging and writing all walk beside a ruleset."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, cached_property
from typing import Any

from ..base.grammars import GRAMMARS
from ..base.source import Text
from ..model.document import Items, Mapping, Node
from ..model.fields import name_of

_is_trusting = ContextVar("is_trusting", default=False)


@contextmanager
def without_validation() -> Iterator[None]:
    """For reading again what has been read before, where jsonschema cannot run, as in a browser."""
    token = _is_trusting.set(True)
    try:
        yield
    finally:
        _is_trusting.reset(token)


def schema_text() -> str:
    return (GRAMMARS / "ruleset.schema.json").read_text(encoding="utf-8")


@cache
def _schema() -> Any:
    return json.loads(schema_text())


@cache
def ruleset_shape() -> "Shape":
    return Shape(_schema())


@cache
def _defined(reference: str) -> "Shape":
    return Shape(_schema()["$defs"][reference.rpartition("/")[2]])


def _shape(schema: Any) -> "Shape":
    return _defined(schema["$ref"]) if "$ref" in schema else Shape(schema)


class Shape:
    """What the schema allows at one place. The schema's own comment explains its `x-` keywords."""

    def __init__(self, schema: dict[str, Any]) -> None:
        self._schema = schema
        self._accepted: set[object] = set()
        self.title: str = schema.get("title", "")
        self.text: str = schema.get("x-text", "word")
        self.names: str = schema.get("x-names", "")
        self.needs: list[str] = schema.get("x-needs", [])
        self.short_for: str = schema.get("x-short-for", "")
        self.has_parameters: bool = schema.get("x-parameters", False)
        self.has_phrases: bool = schema.get("x-phrases", False)
        self.is_ordered: bool = schema.get("x-ordered", False)
        self.has_lines: bool = schema.get("x-lines", False)
        self.choices = [choice for choice in schema.get("enum", []) if isinstance(choice, str)]
        self.takes_text = bool(self.choices) or "string" in schema["type"]
        self.takes_list = "array" in schema.get("type", ())
        self.takes_mapping = "object" in schema.get("type", ())

    @cached_property
    def fields(self) -> dict[str, "Shape"]:
        return {key: _shape(field) for key, field in self._schema.get("properties", {}).items()}

    @cached_property
    def entry(self) -> "Shape | None":
        """The shape under any key that is not a field."""
        entry = self._schema.get("additionalProperties")
        return _shape(entry) if entry else None

    @cached_property
    def item(self) -> "Shape":
        return _shape(self._schema["items"])

    def child(self, key: str) -> "Shape":
        shape = self.fields.get(key, self.entry)
        assert shape is not None
        return shape

    def description(self, key: str) -> str:
        """Of a field, or of any entry."""
        return str(self._said_of(key).get("description") or self.child(key)._schema.get("description", ""))

    def refers(self, key: str) -> list[str]:
        return list(self._said_of(key).get("x-refers", ()))

    def _said_of(self, key: str) -> Any:
        return self._schema.get("properties", {}).get(key) or self._schema.get("additionalProperties") or {}

    def name_in(self, key: str) -> str:
        """The name by which an entry is merged: `apart` for `apart(card)`."""
        return name_of(key) if self.has_parameters else key

    def keys_by_name(self, mapping: Mapping) -> dict[str, str]:
        return {self.name_in(key): key for key in mapping.entries}

    def accepts(self, node: Node) -> bool:
        """Validate one node without its children, so that the verdict holds for all that are like it.

        Validating a whole document in one call takes several seconds at the limit of its size.
        """
        likeness: object = type(node)
        if isinstance(node, Text):
            likeness = None if is_left_out(node) else node.value if self.choices else ""
        if likeness not in self._accepted and not _is_trusting.get():
            from jsonschema import Draft202012Validator  # slow to import, and only validating needs it

            instance: Any = {} if likeness is Mapping else [] if likeness is Items else likeness
            if not Draft202012Validator(self._schema).is_valid(instance):
                return False
            self._accepted.add(likeness)
        return True


def is_left_out(text: Text) -> bool:
    """Whether nothing at all was written, not even a pair of quotes."""
    return not text.value and text.source.text[text.offsets[0]] not in "\"'"
