"""Says what the grammar refused, in the author's words."""

from lark import Token

from ..base.diagnostics import Code, Report, did_you_mean
from ..base.source import Text

STATEMENTS = {
    "add": "add 1 to total",
    "deal": "deal 5 from deck to hand, 1 at a time",
    "do": "do rule.move",
    "else": "else:",
    "end": 'end "Why it ended." won by highest score',
    "for": "for seat in players:",
    "give": "give true",
    "hide": "hide hand[seat]",
    "if": "if deck is empty:",
    "leave": "leave loop",
    "let": "let total be 0",
    "repeat": "repeat 3:",
    "reset": "reset total",
    "say": 'say "A sentence."',
    "set": "set total to 0",
    "show": "show hand[seat] to everyone",
    "roll": "roll die from 1 to 6",
    "shuffle": "shuffle deck",
    "sort": "sort card in pile by card.value",
    "subtract": "subtract 1 from total",
    "swap": "swap top(deck) with top(pile)",
    "turn": "turn pile over",
    "while": "while deck is not empty:",
}
_HABITS = {
    "==": 'one "=" compares',
    "&&": 'write "and"',
    "||": 'write "or"',
    "->": 'a move is written "⇒" or "=>"',
    "<>": 'write "!="',
    "=<": 'write "<="',
    "+=": 'write "add 1 to total"',
    "-=": 'write "subtract 1 from total"',
    "%": 'write "mod"',
    **dict.fromkeys(("^", "**"), 'write "power(2, n)"'),
    "×": 'multiply with "*"',
    ";": "put each statement on a line of its own",
    "elif": 'write "else if"',
}
# What people say for a statement that has another word.
_OTHER_VERBS = {
    **dict.fromkeys(("move", "put", "place", "take", "discard"), 'move cards with "top(deck) ⇒ pile"'),
    **dict.fromkeys(("increase", "gain", "score"), f'write "{STATEMENTS["add"]}"'),
    **dict.fromkeys(("decrease", "lose", "remove"), f'write "{STATEMENTS["subtract"]}"'),
    **dict.fromkeys(("print", "tell", "announce"), f"write {STATEMENTS['say']}"),
    "draw": 'write "deal 1 from deck to hand[seat]"',
    **dict.fromkeys(
        ("pass", "rotate"), 'write "for seat in players at once: hand[seat] ⇒ hand[left_of(seat)]"'
    ),
    "return": 'write "give"',
    "continue": 'put the rest of the loop under an "if"',
    "break": f'write "{STATEMENTS["leave"]}"',
    "reveal": 'write "show"',
    "until": 'write "repeat until"',
    "otherwise": 'write "else"',
    "elif": _HABITS["elif"],
}
_BLOCKS = ("if", "else", "for", "repeat", "while")
_SIGNS = {"RPAR": '")"', "RSQB": '"]"', "COLON": '":"', "_SO_OFTEN": '"times"'}
# What can follow any value. Listing these would bury what the statement needs.
_OPERATORS = frozenset(
    [
        "AND",
        "OR",
        "NOT",
        "IN",
        "IS",
        "OF",
        "CAN",
        "CANNOT",
        "MAY",
        "MOD",
        "STARTING",
        "WHERE",
        "FOR",
        "BY",
        "TO",
        "COUNTING",
        "_OR_MORE_OF",
    ]
)
_NOT_KEYWORDS = frozenset(
    [
        *("NAME", "NUMBER", "STRING", "SYMBOL", "COMPARISON", "PLUS", "MINUS", "TIMES", "SLASH"),
        *("LPAR", "LSQB", "DOT", "BANG", "COMMA", *_SIGNS),
    ]
)


def report_character(text: Text, position: int, report: Report) -> None:
    character = text.value[position]
    if text.value.startswith("'s ", position) and text.value[position - 1 : position].strip():
        message, hint = '"\'s" cannot stand here', 'use a dot, as in "card.value", or brackets: "hand[seat]"'
    elif character in "\"'":
        message, hint = "this quotation never ends", f"close it with {character} on the same line"
    else:
        message, hint = f'"{character}" cannot stand here', "braces belong inside a sentence in quotes"
    report.error(Code.SYNTAX, text.span_of(position, position + 1), message, hint)


def report_token(text: Text, read: list[Token], token: Token, fits: set[str], report: Report) -> None:
    keywords = [kind for kind in sorted(fits) if kind.isalpha() and kind not in _NOT_KEYWORDS]
    statement = _statement(read)
    starts_statement = "CHOOSES" in fits
    if starts_statement and len(statement) == 1 and token.type != "COMPARISON":
        first = statement[0]
        if hint := _HABITS.get(first) or _OTHER_VERBS.get(first) or did_you_mean(first, STATEMENTS):
            where = text.span_of(first.start_pos or 0, first.end_pos or 0)
            report.error(Code.SYNTAX, where, f'no statement starts with "{first}"', hint)
            return

    start = token.start_pos or 0
    message = f'"{token[:40]}" does not fit here' if token else "this ends too soon"
    if not token:
        start = (read[-1].end_pos or 0) if read else 0
    hint = (
        _habit(text.value, start, read)
        or _plain_speech(text.value, statement, token, fits)
        or (token.isalpha() and did_you_mean(token, [keyword.lower() for keyword in keywords]))
        or _wanted(fits, keywords)
    )
    notes = [f"for example: {STATEMENTS[statement[0]]}"] if _is_keyword_statement(statement) else []
    if statement[:2] == ["repeat", "until"]:
        notes = ["for example: repeat until deck is empty:"]
    if len(statement) > 1 and statement[1] == "choose":
        notes = ['one player "chooses play"; several "choose play at once"']
    if token.isalpha() and text.source.text[text.offsets[0] - 1 : text.offsets[0]] == '"':
        notes = ["""YAML takes off one pair of quotes; for a sentence here, write two: '"..."'"""]
    if starts_statement and "=" in statement:
        notes = [f"to change a variable: {STATEMENTS['set']}"]
    report.error(Code.SYNTAX, text.span_of(start, start + len(token)), message, hint, *notes)


def _statement(read: list[Token]) -> list[Token]:
    colons = [place for place, token in enumerate(read) if token == ":"]
    return read[colons[-1] + 1 :] if colons else read


def _is_keyword_statement(statement: list[Token]) -> bool:
    return bool(statement) and statement[0] in STATEMENTS and statement[0].type != "NAME"


def _habit(text: str, start: int, read: list[Token]) -> str:
    """The hint for a sign from another language, whose first half may have been read already."""
    if read and read[-1] == "is":
        return '"is" goes only with "empty"; compare with "=" or "!="'
    starts = (max(start - 1, 0), start)
    return next((hint for sign, hint in _HABITS.items() for s in starts if text.startswith(sign, s)), "")


def _plain_speech(text: str, statement: list[Token], token: Token, fits: set[str]) -> str:
    """The hint for what would be good English."""
    if not statement:
        return ""
    last, start = statement[-1], token.start_pos or 0
    if _is_keyword_statement(statement) and statement[0] in _BLOCKS and "COLON" in fits:
        if token == "then":
            return 'write ":" in place of "then"'
        if not token or "\n" in text[last.end_pos : start]:
            return f'the line of "{statement[0]}" must end with ":"'
    if statement[0] == "roll" and (token.type == "NUMBER" and len(statement) == 1 or token == "times"):
        return 'for several dice, write "roll dice from 1 to 6, 3 times"'
    if statement[0] == "shuffle" and token == ",":
        return 'write "shuffle" for each zone, on a line of its own'
    if statement[0] == "end" and token == "lost":
        return 'when all lose, write "won by nobody"'
    if statement[0] == "say" and len(statement) == 2 and last.type == "NAME" and token.isalpha():
        return "put the sentence in quotes"
    if token.type == "COMPARISON" and (last in ("and", "or") or "AND" in fits) and "COMPARISON" not in fits:
        return 'write each comparison in full, as in "x > 1 and x < 5"'
    if statement[0] == "end" and last in ("highest", "lowest", "most", "fewest") and token.isidentifier():
        best = "max" if last in ("highest", "most") else "min"
        return f'write "won by seat in players where {token}[seat] = {best}({token})"'
    if token == "from" and len(statement) > 1 and statement[-2].type == "CHOOSES":
        return f'a seat chooses an action: write one that has "{last}" under its "pick"'
    if token == "for" and statement[0] in ("reset", "set", "add", "subtract", "show", "hide", "do"):
        return 'the loop comes first, as in "for card in pile: ..."'
    if token in ("contains", "has", "holds") and "IN" in fits:
        return 'turn it round, as in "card in pile"'
    if last in ("the", "each", "every") and token.isalpha():
        return f'leave out "{last}"'
    if (
        token in ("times", "card", "cards", "points")
        and _is_keyword_statement(statement)
        and last.type == "NUMBER"
    ):
        return f'leave out "{token}"'
    return ""


def _wanted(fits: set[str], keywords: list[str]) -> str:
    if "NUMBER" in fits:
        return "a value or a name should come here"
    if "NAME" in fits and "PLUS" not in fits:
        return "a name should come here"
    if "PLUS" in fits or "DOT" in fits:
        needed = {"TO", "BY"} if "COMPARISON" not in fits else set()
        keywords = [keyword for keyword in keywords if keyword not in _OPERATORS - needed]
    elif "OR" in fits and "COLON" in fits or {"WHERE", "$END"} <= fits:
        keywords = [keyword for keyword in keywords if keyword not in _OPERATORS]
    wanted = [sign for kind, sign in _SIGNS.items() if kind in fits] + [f'"{k.lower()}"' for k in keywords]
    if "_MOVES_TO" in fits:
        wanted.append('"⇒"')
    if "$END" in fits:
        wanted.append("nothing more")
    return f"expected {' or '.join(wanted)}" if wanted else ""
