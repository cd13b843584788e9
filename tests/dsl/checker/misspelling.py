"""Finds each use of a declared name in a shipped ruleset, misspells it, and sees what `check` says."""

import random
import re
import shutil
from dataclasses import dataclass, fields, is_dataclass
from functools import cache

from cardwright.dsl.base.diagnostics import Report
from cardwright.dsl.base.source import Span, Text
from cardwright.dsl.loading import read_ruleset
from cardwright.dsl.model.document import Items, Mapping
from cardwright.dsl.reader.files import GAMES
from cardwright.dsl.syntax import tree as syntax
from cardwright.dsl.syntax.indentation import parse_steps
from cardwright.dsl.syntax.parser import parse_expression, parse_sentence, parse_type
from cardwright.playtest.audit.examples import run_examples

# How the text at each path is read. The first pattern that fits counts; a last "/" means the key itself.
_READINGS = {
    r"(examples/[^/]+/(given|options)|bots/[^/]+/prefer|cards/[^/]+/only|rules/[^/]+)/[^/]+/": "words",
    r".*/|.*/(about|typed|also|seen_by)|(name|by|about|players)|(options|rule_fields|depths|layout)/.*": None,
    r"rulebook/.*|display/[^/]+/text|actions/.*/say|cards/[^/]+/(id|name|face/.*)": "sentence",
    r"actions/[^/]+/menu_notes/[^/]+": "sentence",
    r"steps/.*|(actions|whenever)/[^/]+/do|examples/[^/]+/during": "steps",
    r"(state|moments)/[^/]+/type": "type",
    r"(display|measures)/[^/]+/for": "binder",
    r"examples/[^/]+/expect|cards/[^/]+/(value|copies)|state/[^/]+/start": "expression",
    r"(examples|cards|zones|state)/.*": "words",
    r".*": "expression",
}
_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Use:
    game: str
    span: Span
    example: str | None


@dataclass(frozen=True)
class Outcome:
    use: Use
    written: str
    errors: list

    @property
    def at_the_line(self):
        return [
            e for e in self.errors if e.span.line == self.use.span.line and "mutant" in e.span.source.name
        ]

    @property
    def is_suggested(self):
        meant = re.escape(self.use.span.written)
        said = (" ".join(map(str, (e.message, e.hint, *e.notes))) for e in self.at_the_line)
        return any(re.search(rf'(?i:did you mean) "{meant}(\[\w+\])?"', text) for text in said)

    def __str__(self):
        said = "; ".join(f"{e.span.line}: {e.message} {e.hint} {e.notes[:1]}" for e in self.errors[:2])
        return f"{self.use.game}:{self.use.span.line} {self.use.span.written} as {self.written}: {said}"


def _texts(node, path=""):
    if isinstance(node, Text):
        yield path[1:], node
    elif isinstance(node, Items):
        for item in node.items:
            yield from _texts(item, path)
    elif isinstance(node, Mapping):
        for name, child in node.entries.items():
            inner = f"{path}/{name.replace('/', ' ')}"
            yield f"{inner[1:]}/", node.keys[name]
            yield from _texts(child, inner)


def _names(node, declared):
    """The names that a syntax tree uses. Those that it declares go into `declared`."""
    if isinstance(node, syntax.Name):
        yield node.span
    elif isinstance(node, syntax.Binder):
        declared.add(node.name.text)
        yield from _names((node.source, node.test), declared)
    elif isinstance(node, syntax.Let):
        declared.add(node.name.text)
        yield from _names(node.value, declared)
    elif isinstance(node, syntax.May) and node.among:
        yield from _names((node.among, node.actions, node.whom), declared)
    elif isinstance(node, tuple):
        for part in node:
            yield from _names(part, declared)
    elif is_dataclass(node) and not isinstance(node, Span):
        yield from _names(tuple(getattr(node, each.name) for each in fields(node)), declared)


def _moments_of_steps(ruleset):
    moments = ruleset.document.root.entries["moments"].entries
    return {name.partition("(")[0] for name, each in moments.items() if each.entries["type"].value == "steps"}


def _spans(path, text, ruleset, declared):
    reading = next(how for pattern, how in _READINGS.items() if re.fullmatch(pattern, path))
    checker, report = ruleset.checker, Report()
    if re.fullmatch("rules/[^/]+/[^/]+", path) and checker.rule_fields.get(path.split("/")[2]) == "changes":
        reading = "steps"
    if re.fullmatch("effects/[^/]+/[^/]+", path) and path.split("/")[2] in _moments_of_steps(ruleset):
        reading = "steps"
    match reading:
        case None:
            return []
        case "words":
            return [text.span_of(*word.span()) for word in _WORD.finditer(text.value)]
        case "steps":
            tree = parse_steps(text, report, checker.steps)
        case "type":
            tree = parse_type(text, report)
            tree = () if tree.are_words else tree
        case "sentence":
            tree = parse_sentence(text, report)
        case _:
            tree = parse_expression(text, report)
            if reading == "binder" and isinstance(tree, syntax.Binary):
                tree = syntax.Binder(tree.left, tree.right, None)
    assert not report.errors, report.errors[0].render()
    return list(_names(tree, declared))


@cache
def _survey(game):
    """The uses in the game's own file, and every word that means something in it."""
    ruleset = read_ruleset(game, Report())
    checker = ruleset.checker
    declared = {*checker.declared, *checker.steps, *checker.words, *checker.spellings, *checker.rule_fields}
    declared |= {*ruleset.actions, *ruleset.card_numbers, *(rule.name for rule in ruleset.rules)}
    declared |= {column for table in ruleset.tables.values() for column in table.cells}
    declared |= {pick.local.name for action in ruleset.actions.values() for pick in action.picks}
    declared |= {p.text for each in (checker.terms | checker.steps).values() for p in each.parameters}
    found, taken = {}, set()
    for path, text in _texts(ruleset.document.root):
        for span in _spans(path, text, ruleset, declared):
            taken.add(span.written)
            if span.source is ruleset.document.source:
                found[span] = path.split("/")[1] if path.startswith("examples/") else None
    uses = [
        Use(game, s, example)
        for s, example in found.items()
        if s.written in declared - {"score"} and not s.written.isdigit()
    ]
    return uses, {word.casefold() for word in declared | taken}


def uses(game):
    return _survey(game)[0]


def misspelt(use):
    """A letter dropped, doubled, changed or exchanged with the next, to make no known word."""
    word = use.span.written
    chance = random.Random(f"{use.game}/{use.span.line}/{use.span.column}")
    while True:
        at = chance.randrange(len(word))
        letter = chance.choice("abcdefghijklmnopqrstuvwxyz")
        head, this, tail = word[:at], word[at], word[at + 1 :]
        wrong = letter.upper() if word.isupper() else letter
        slip = chance.choice(
            [head + tail, head + this * 2 + tail, head + wrong + tail, head + tail[:1] + this + tail[1:]]
        )
        if slip and not slip.isdigit() and slip.casefold() not in _survey(use.game)[1]:
            return slip


def outcome(use, folder):
    """Reads the mutant, and if the slip is in an example, runs that example."""
    span, written = use.span, misspelt(use)
    path = folder / "mutant.yaml"
    path.write_text(span.source.text[: span.start] + written + span.source.text[span.end :], encoding="utf-8")
    for sheet in GAMES.glob("*.csv"):
        shutil.copy(sheet, folder)
    report = Report()
    if (ruleset := read_ruleset(path, report)) and use.example:
        ruleset.examples = {k: v for k, v in ruleset.examples.items() if k.replace("/", " ") == use.example}
        run_examples(ruleset, report)
    return Outcome(use, written, report.errors)
