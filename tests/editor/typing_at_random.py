"""Damages a text as typing does, and asks the server everything at that place."""

from contextlib import suppress

from lsprotocol.types import LSPErrorCodes
from pygls.exceptions import JsonRpcException

PIECES = [
    *"\n\t :#{}[]()\"'|>&*!-.,⇒🂡\x00\u2028\ud800",
    "\r",
    "e\u0301",
    ": ",
    "\n  ",
    "- ",
    "add:",
    "if ",
    "&a ",
    "*a",
]


def damaged(text, chance):
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(text) + 1)
        cut = chance.choice([0, 0, 1, 5, 40, len(text) * (chance.random() < 0.2)])
        text = text[:at] + chance.choice(["", *PIECES]) + text[at + cut :]
    at = min(len(text), chance.choice([at, at + 1, chance.randrange(len(text) + 1)]))
    return text[:at] + "¦" + text[at:]


def ask_everything(editor):
    for ask in (editor.offers, editor.hover, editor.definition, editor.outline, editor.tokens, editor.fixes):
        ask()
    editor.diagnostics()
    editor.references()
    try:
        with suppress(AttributeError):  # there is no name at the cursor
            editor.rename("other")
    except JsonRpcException as error:
        if error.code != LSPErrorCodes.RequestFailed:
            raise
