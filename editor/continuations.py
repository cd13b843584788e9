"""What the grammar allows after the start of a line, and the shortest way to finish that line."""

from collections import deque
from functools import cache
from typing import Any

from lark import Lark, Token
from lark.exceptions import UnexpectedToken

from ..dsl.base.grammars import RULES

MOVES_TO = "⇒"
_PHRASES = {
    "_MOVES_TO": [MOVES_TO],
    "ALL_CARDS": ["all cards"],
    "BEST_SCORE": ["highest score", "lowest score"],
}
"""For the terminals that are patterns, and so do not spell themselves."""
_CLOSERS = {"RPAR": ")", "RSQB": "]", "COLON": ":", "NAME": "x"}
_MOST_TRIED = 300


@cache
def _grammar() -> Lark:
    return RULES.load()


@cache
def _keywords() -> dict[str, list[str]]:
    words = {each.name: [each.pattern.value] for each in _grammar().terminals if each.pattern.value.isalpha()}
    return words | _PHRASES


def is_keyword(token: Token) -> bool:
    return token.type in _keywords() and token[0].isalpha()


class Beginning:
    """A line, read as far as some token."""

    def __init__(self, parser: Any) -> None:
        self._parser = parser

    @classmethod
    def of(cls, start: str, tokens: list[Token]) -> "Beginning":
        parser = _grammar().parse_interactive("", start)
        for token in tokens:
            parser.feed_token(token)
        return cls(parser)

    def then(self, kind: str) -> "Beginning | None":
        if kind not in self._parser.choices():
            return None
        parser = self._parser.copy(deepcopy_values=False)
        try:
            parser.feed_token(Token(kind, ""))
        except UnexpectedToken:
            return None
        return Beginning(parser)

    def keywords(self) -> list[str]:
        """Each with the words that must follow it, as in `face up`."""
        phrases = []
        for kind, spellings in _keywords().items():
            rest, after = "", self.then(kind)
            while after and len(only := after._terminals()) == 1 and only[0] in _keywords():
                rest, after = f"{rest} {_keywords()[only[0]][0]}", after.then(only[0])
            phrases += [spelling + rest for spelling in spellings if after]
        return phrases

    def _terminals(self) -> list[str]:
        return [kind for kind in self._parser.choices() if kind.isupper()]

    def ending(self) -> str:
        waiting = deque([(self, "")])
        for _ in range(_MOST_TRIED):
            if not waiting:
                break
            line, ending = waiting.popleft()
            if line.then("$END"):
                return ending
            closer = next((kind for kind in _CLOSERS if line.then(kind)), None)
            words = {closer: _CLOSERS[closer]} if closer else {k: w[0] for k, w in _keywords().items()}
            waiting += [
                (after, f"{ending} {word}") for kind, word in words.items() if (after := line.then(kind))
            ]
        return ""
