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
from lark.parsers.lalr_analysis import Reduce, Shift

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
        stored = json.loads(self.stored.read_bytes())
        if (stored["lark"], stored["grammar"]) != (lark.__version__, self.fingerprint()):
            return self.build(**options)
        memo = {int(number): part for number, part in stored["memo"].items()}
        # Lark's public `load` takes no options, and its standalone parsers come in this way too.
        loaded: Lark = Lark._load_from_dict(stored["data"], memo, **options)  # type: ignore[no-untyped-call]
        for state, packed in stored["states"].items():
            _insides(loaded).states[int(state)] = _unpacked(packed, loaded.rules)
        _pass_values_straight_on(loaded)
        return loaded

    def store(self) -> None:
        built = self.build()
        table = _insides(built).states
        states = {state: _packed(actions, built.rules) for state, actions in table.items()}
        table.clear()
        data, memo = built.memo_serialize([TerminalDef, Rule])
        stored = {"lark": lark.__version__, "grammar": self.fingerprint(), "data": data, "memo": memo}
        text = json.dumps(stored | {"states": states}, separators=(",", ":"))
        self.stored.write_text(text + "\n", encoding="utf-8")


RULES = Grammar(GRAMMARS / "rules.lark", {"lexer": "basic", "start": ["expression", "line", "type"]})


def _insides(parser: Lark) -> Any:
    return parser.parse_interactive("", parser.options.start[0]).parser_state.parse_conf


def _pass_values_straight_on(parser: Lark) -> None:
    """Otherwise Lark spends half its time on placing each value anew at each level of precedence."""
    builders = _insides(parser).callbacks
    for rule in parser.rules:
        only = rule.expansion[0] if len(rule.expansion) == 1 else None
        if rule.options.expand1 and only and not (only.is_term or rule.alias or rule.options.empty_indices):
            builders[rule] = itemgetter(0)


def _packed(actions: dict[str, Any], rules: list[Rule]) -> Any:
    """A state's shifts, and its tokens by the rule that they reduce. Lark's own form is slow to load."""
    shifts = {token: state for token, (action, state) in actions.items() if action is Shift}
    reductions: dict[int, list[str]] = {}
    for token in sorted(actions.keys() - shifts.keys()):
        reductions.setdefault(rules.index(actions[token][1]), []).append(token)
    return shifts, list(reductions.items())


def _unpacked(packed: Any, rules: list[Rule]) -> dict[str, Any]:
    shifts, reductions = packed
    actions = {token: (Shift, state) for token, state in shifts.items()}
    for rule, tokens in reductions:
        actions |= dict.fromkeys(tokens, (Reduce, rules[rule]))
    return actions
