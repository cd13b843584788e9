"""The grammar's LALR tables, which ship ready made because building them is a quarter of starting up.

They are plain JSON inside the package, and are used only with the grammar and the Lark that made them.
`make grammar` makes them again.
"""

import json
from hashlib import sha256
from pathlib import Path
from typing import Any

import lark
from lark import Lark
from lark.grammar import Rule
from lark.lexer import TerminalDef

from .reading.files import GRAMMARS

TABLES = GRAMMARS / "rules.tables.json"

_OPTIONS: dict[str, Any] = {"parser": "lalr", "lexer": "basic", "start": ["expression", "line", "type"]}


def _source() -> str:
    return (GRAMMARS / "rules.lark").read_text(encoding="utf-8")


def fingerprint() -> str:
    return sha256(f"{_OPTIONS}{_source()}".encode()).hexdigest()


def build_grammar(**options: Any) -> Lark:
    return Lark(_source(), **_OPTIONS, **options)


def load_grammar(tables: Path = TABLES, **options: Any) -> Lark:
    try:
        stored = json.loads(tables.read_bytes(), object_hook=_with_number_keys)
    except (OSError, ValueError):
        return build_grammar(**options)
    if (stored["lark"], stored["grammar"]) != (lark.__version__, fingerprint()):
        return build_grammar(**options)
    # Lark's public `load` takes no options, and its standalone parsers come in this way too.
    loaded: Lark = Lark._load_from_dict(stored["data"], stored["memo"], **options)  # type: ignore[no-untyped-call]
    return loaded


def _with_number_keys(mapping: dict[str, Any]) -> dict[Any, Any]:
    """JSON has turned the numbers of states and symbols into text."""
    return (
        {int(key): value for key, value in mapping.items()}
        if next(iter(mapping), "").isdecimal()
        else mapping
    )


def write_tables(tables: Path = TABLES) -> None:
    data, memo = build_grammar().memo_serialize([TerminalDef, Rule])
    stored = {"lark": lark.__version__, "grammar": fingerprint(), "data": data, "memo": memo}
    tables.write_text(json.dumps(stored, separators=(",", ":")) + "\n", encoding="utf-8")
