"""The Lark grammars. Their LALR tables ship ready made, because building them is a third of starting up.

The tables are plain JSON inside the package, and are used only with the grammar and the Lark that made them.
`make grammar` makes them again.
"""

import json
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import lark
from lark import Lark
from lark.grammar import Rule
from lark.lexer import TerminalDef

GRAMMARS = Path(__file__).parents[2] / "grammar"


class Grammar(NamedTuple):
    source: Path
    options: dict[str, Any]

    @property
    def stored(self) -> Path:
        return self.source.with_suffix(".lalr.json")

    def fingerprint(self) -> str:
        return sha256(f"{self.options}{self.source.read_text(encoding='utf-8')}".encode()).hexdigest()

    def build(self, **options: Any) -> Lark:
        return Lark(self.source.read_text(encoding="utf-8"), parser="lalr", **self.options, **options)

    def load(self, **options: Any) -> Lark:
        try:
            stored = json.loads(self.stored.read_bytes(), object_hook=_with_number_keys)
        except (OSError, ValueError):
            return self.build(**options)
        if (stored["lark"], stored["grammar"]) != (lark.__version__, self.fingerprint()):
            return self.build(**options)
        # Lark's public `load` takes no options, and its standalone parsers come in this way too.
        loaded: Lark = Lark._load_from_dict(stored["data"], stored["memo"], **options)  # type: ignore[no-untyped-call]
        return loaded

    def store(self) -> None:
        data, memo = self.build().memo_serialize([TerminalDef, Rule])
        stored = {"lark": lark.__version__, "grammar": self.fingerprint(), "data": data, "memo": memo}
        self.stored.write_text(json.dumps(stored, separators=(",", ":")) + "\n", encoding="utf-8")


RULES = Grammar(GRAMMARS / "rules.lark", {"lexer": "basic", "start": ["expression", "line", "type"]})
TABLES = Grammar(GRAMMARS / "tables.lark", {"start": ["aligned", "markdown"]})


def _with_number_keys(mapping: dict[str, Any]) -> dict[Any, Any]:
    """JSON has turned the numbers of states and symbols into text."""
    return (
        {int(key): value for key, value in mapping.items()}
        if next(iter(mapping), "").isdecimal()
        else mapping
    )
