"""Tells a keyword from a name that is spelt the same, so that a new keyword changes no ruleset's meaning."""

import re
from collections.abc import Container, Iterable, Iterator

from lark import Token, Tree

_SUBJECT_FOLLOWERS = frozenset(["", "chooses", "choose", "⇒", "=>", ".", "["])
_BETWEEN_VALUES = frozenset(["of", "in", "to", "where", "starting", "mod"])
_VALUE_STARTS = frozenset(["NAME", "NUMBER", "STRING", "SYMBOL", "LPAR", "FIRST"])
_HAS_SUBJECT = re.compile(r"""(?:"[^"\n]*"|'[^'\n]*'|#.*+|[^"'#])*?(?:⇒|=>|\bchooses?\b)""")


def is_keyword(
    token: Token, following: Token, line: str, fits: Container[str], steps: Container[str]
) -> bool:
    """`fits` holds the kinds of token that can stand here."""
    if token.type not in fits or "NAME" not in fits:
        return token.type in fits
    if following in _SUBJECT_FOLLOWERS or (following == "(" and token in steps):
        return False
    match token.value:
        case "give":  # or else a value that begins a move or a choice
            return not _HAS_SUBJECT.match(line, token.start_pos or 0)
        case "roll":  # likewise
            return following.isidentifier() and following not in _BETWEEN_VALUES
        case "first":  # or else the function
            return following.type == "NAME"
        case "may" | "under" | "counting" | "times":  # or else the symbol after a prefix
            return following.type in _VALUE_STARTS
    return True


def word_by_word(tokens: Iterable[Token]) -> Iterator[Token]:
    """With `or more of` as the three words that it is where `more` is a name."""
    for token in tokens:
        if token.type != "_OR_MORE_OF":
            yield token
            continue
        start = token.start_pos or 0
        for kind, word in zip(("OR", "NAME", "OF"), re.finditer(r"\w+", token), strict=True):
            yield Token(kind, word[0], start_pos=start + word.start(), end_pos=start + word.end())


def compares_more_of(tree: Tree[Token]) -> bool:
    """Only a test can follow `or`, so `more` can be a name there only as in `x or more of deck is empty`."""
    for part in tree.iter_subtrees():
        match part:
            case Tree("binary", [_, Token(type="AND" | "OR"), _]):
                pass
            case Tree(
                "binary" | "not_in" | "is_empty", [Tree("binary", [Tree("name", ["more"]), "of", _]), *_]
            ):
                return True
    return False
