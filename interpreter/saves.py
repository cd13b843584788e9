"""The saved-game format: how a game began and what was done, as text that any later release can replay."""

import json
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar

from ..dsl.base.characters import CONTROL
from ..dsl.base.decoding import decoded
from ..dsl.base.diagnostics import shortened
from ..dsl.base.limits import MAX_PLAYERS
from ..dsl.base.source import Text, normalised
from ..dsl.model.document import Mapping
from ..dsl.model.options import write_option
from .game import Game
from .rules import Rules, load_text

FORMAT = "cardwright saved game"
VERSION = 2

MAX_SAVE_BYTES = 16 * 1_048_576
MAX_SAVED_ACTIONS = 200_000
MAX_SEED_DIGITS = 40

T = TypeVar("T")

_TYPE_NAMES = {str: "text", int: "a whole number", bool: "true or false", list: "a list", dict: "an object"}
_NOTE_KEYS: dict[str, type] = {"decision": int, "seat": int, "text": str, "taken_back": bool}


class SaveError(ValueError):
    """A saved game cannot be opened. The message names the cause."""


class Note(NamedTuple):
    """A playtester's remark, made when the decision of this number was still to come."""

    decision: int
    seat: int
    text: str
    is_taken_back: bool = False
    """Whether it was made further on, after moves that the game no longer has."""


@dataclass(frozen=True)
class Record:
    """One game. `game` is the shipped name or the path that `ruleset` was merged from."""

    game: str
    ruleset: str
    options: dict[str, str]
    seats: tuple[str, ...]
    seed: int
    stack: tuple[tuple[str, ...], ...] = ()
    example: str | None = None
    actions: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()
    rolls: tuple[str, ...] = ()

    def rules(self, name: str) -> Rules:
        """The saved ruleset, which messages call `name`."""
        return load_text(self.ruleset, name, self.options, len(self.seats))

    def start(self, rules: Rules) -> Game:
        """The game before the first of `actions`."""
        if self.example is None:
            return rules.start(self.seed, self.stack, self.rolls)
        return start_example(rules, self.example, self.seed)

    def text(self) -> str:
        written = {
            "format": FORMAT,
            "version": VERSION,
            "game": self.game,
            "options": self.options,
            "seats": self.seats,
            "seed": self.seed,
            "stack": self.stack,
            **({"rolls": self.rolls} if self.rolls else {}),
            "example": self.example,
            "actions": self.actions,
            "notes": [dict(zip(_NOTE_KEYS, note, strict=True)) for note in self.notes],
            "ruleset": self.ruleset.split("\n"),
        }
        entries = (
            f'  "{key}": {_written(value, key in ("actions", "notes", "ruleset"))}'
            for key, value in written.items()
        )
        return "{\n" + ",\n".join(entries) + "\n}\n"


def _written(value: object, is_long: bool) -> str:
    """A long list has a line for each item. `indent` would do that ten times as slowly, at every decision."""
    if not (is_long and value):
        return json.dumps(value, ensure_ascii=False)
    items = json.dumps(value, ensure_ascii=False, separators=(",\n    ", ": "))[1:-1]
    return f"[\n    {items}\n  ]"


def written_options(rules: Rules) -> dict[str, str]:
    return {name: write_option(value) for name, value in rules.options.items()}


def start_example(rules: Rules, name: str, seed: int | None) -> Game:
    """An example's game, with its own options and players. With no seed, it has its own too."""
    from .examples import Examples  # most games start from none

    key, entry = rules.ruleset.examples[name]
    if seed is not None:
        entries = entry.entries | {"seed": Text.implied(str(seed), key.span)}
        entry = Mapping(entries=entries, keys=entry.keys, span=entry.span)
    return Examples(replace(rules.ruleset, examples={name: (key, entry)})).start(name)


def read_record(content: bytes) -> Record:
    """Trusts nothing in `content`. Whether its actions are legal shows only when they are replayed."""
    saved = _json(content)
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise SaveError(f'it is not a saved game: it lacks "format": "{FORMAT}"')
    version = _field(saved, "version", int)
    if version > VERSION:
        raise SaveError(
            f"it was saved by a newer Cardwright, in format version {version}; this one reads up to {VERSION}"
        )
    if version < 1:
        raise SaveError(f"it is damaged: there is no format version {version}")
    options = _field(saved, "options", dict)
    _lines([*options, *options.values()], "options")
    record = Record(
        game=_lines([_field(saved, "game", str)], "game")[0],
        ruleset="\n".join(_lines(_field(saved, "ruleset", list), "ruleset")),
        options=options,
        seats=tuple(map(normalised, _lines(_field(saved, "seats", list), "seats"))),
        seed=_field(saved, "seed", int),
        stack=tuple(_lines(cards, "stack") for cards in _field(saved, "stack", list)),
        example=None if saved.get("example") is None else normalised(_field(saved, "example", str)),
        actions=_lines(_field(saved, "actions", list), "actions"),
        notes=tuple(map(_note, _field(saved, "notes", list) if "notes" in saved else ())),
        rolls=_lines(saved.get("rolls", []), "rolls"),
    )
    if not 1 <= len(record.seats) <= MAX_PLAYERS:
        raise SaveError(f"it is damaged: it has {len(record.seats)} seats, and a game has 1 to {MAX_PLAYERS}")
    if len(record.actions) > MAX_SAVED_ACTIONS:
        raise SaveError(f"it has more than {MAX_SAVED_ACTIONS:,} actions")
    if any(note.decision < 1 or not 1 <= note.seat <= len(record.seats) for note in record.notes):
        raise SaveError('it is damaged: one of its "notes" names a seat or a decision that cannot be')
    return record


def _note(saved: Any) -> Note:
    if not isinstance(saved, dict):
        raise SaveError('it is damaged: "notes" must hold objects')
    note = Note(*(_field(saved, key, kind) for key, kind in _NOTE_KEYS.items()))
    _lines([note.text], "notes")
    return note


def _json(content: bytes) -> Any:
    if len(content) > MAX_SAVE_BYTES:
        raise SaveError(f"it is larger than {MAX_SAVE_BYTES:,} bytes")
    try:
        text = decoded(content)
        if not text.strip():
            raise SaveError("it is empty")
        return json.loads(text, parse_int=_whole_number, object_pairs_hook=_object)
    except UnicodeDecodeError as error:
        if error.end == len(error.object) and _is_cut_short(decoded(content, "ignore")):
            raise SaveError("it is cut short: it ends in the middle of a character") from None
        place = len(content) - len(error.object) + error.start + 1
        raise SaveError(f"it is damaged: byte {place} is not {error.encoding.upper()} text") from None
    except json.JSONDecodeError as error:
        if _is_cut_short(text) and error.lineno > text.rstrip().count("\n"):
            raise SaveError(f"it is cut short: its JSON breaks off at line {error.lineno}") from None
        raise SaveError(
            f"it is damaged, or no saved game: it is not JSON at line {error.lineno}, column {error.colno}"
        ) from None
    except RecursionError:
        raise SaveError("it is damaged: it is nested too deeply") from None


def _is_cut_short(text: str) -> bool:
    return text.lstrip().startswith("{") and not text.rstrip().endswith("\n}")


def _whole_number(digits: str) -> int:
    if len(digits.lstrip("-")) > MAX_SEED_DIGITS:
        raise SaveError(f"it is damaged: it holds a number of more than {MAX_SEED_DIGITS} digits")
    return int(digits)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise SaveError(f'it is damaged: "{shortened(key)}" stands twice')
        found[key] = value
    return found


def _field(saved: dict[str, Any], key: str, kind: type[T]) -> T:
    if key not in saved:
        raise SaveError(f'it is damaged: "{key}" is missing')
    value = saved[key]
    if not isinstance(value, kind) or isinstance(value, bool) != (kind is bool):
        raise SaveError(f'it is damaged: "{key}" must be {_TYPE_NAMES[kind]}')
    return value


def _lines(items: Any, key: str) -> tuple[str, ...]:
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise SaveError(f'it is damaged: "{key}" must hold {"lists of " * (key == "stack")}text')
    if any("\n" in item or CONTROL.search(item) for item in items):
        raise SaveError(f'it is damaged: "{key}" holds a control character')
    return tuple(items)
