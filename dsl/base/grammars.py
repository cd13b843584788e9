"""The Lark grammar. Building its LALR tables is a third of starting up, so they ship as JSON.

`make grammar` makes them again. Loading them, and the short cut that follows, reach into Lark's insides, so
both are done only with the very Lark that made the tables. Any other builds the grammar in the public way.
"""

import json
from hashlib import sha256
from operator import itemgetter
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
        stored = json.loads(self.stored.read_bytes(), object_hook=_with_number_keys)
        if (stored["lark"], stored["grammar"]) != (lark.__version__, self.fingerprint()):
            return self.build(**options)
        # Lark's public `load` takes no options, and its standalone parsers come in this way too.
        loaded: Lark = Lark._load_from_dict(stored["data"], stored["memo"], **options)  # type: ignore[no-untyped-call]
        _pass_values_straight_on(loaded)
        return loaded

    def store(self) -> None:
        data, memo = self.build().memo_serialize([TerminalDef, Rule])
        stored = {"lark": lark.__version__, "grammar": self.fingerprint(), "data": data, "memo": memo}
        self.stored.write_text(json.dumps(stored, separators=(",", ":")) + "\n", encoding="utf-8")


RULES = Grammar(GRAMMARS / "rules.lark", {"lexer": "basic", "start": ["expression", "line", "type"]})


def _pass_values_straight_on(parser: Lark) -> None:
    """Otherwise Lark spends half its time on placing each value anew at each level of precedence."""
    builders: Any = parser.parse_interactive("", parser.options.start[0]).parser_state.parse_conf.callbacks
    for rule in parser.rules:
        only = rule.expansion[0] if len(rule.expansion) == 1 else None
        if rule.options.expand1 and only and not (only.is_term or rule.alias or rule.options.empty_indices):
            builders[rule] = itemgetter(0)


def _with_number_keys(mapping: dict[str, Any]) -> dict[Any, Any]:
    """JSON has turned the numbers of states and symbols into text."""
    return (
        {int(key): value for key, value in mapping.items()}
        if next(iter(mapping), "").isdecimal()
        else mapping
    )
