"""Sets up and runs the examples that a ruleset carries."""

from collections.abc import Iterator
from operator import gt, lt
from typing import Any

from ..dsl.base.diagnostics import (
    Code,
    Diagnostic,
    InputError,
    Related,
    Remark,
    Report,
    RulesetError,
    did_you_mean,
)
from ..dsl.base.source import Span, Text
from ..dsl.model import fields, typed
from ..dsl.model.document import Mapping, Node
from ..dsl.model.ruleset import Ruleset
from ..dsl.model.types import CARD, DECIMAL, NUMBER, PLAYER, TRUTH, Kind, Type
from .actions import Action
from .errors import IllegalAction, RollError, SetupError
from .game import Game
from .layout import RESULT, State, sees
from .machine import Machine
from .program import Program
from .rules import Rules, settle_options
from .view.sentences import Writer
from .view.values import typed_text

_SIDES_WORTH_SHOWING = ("=", "!=", "<", "<=", ">", ">=", "same_items", "in")


def _failure(span: Span, message: str, hint: Remark = "", *notes: str) -> RulesetError:
    return RulesetError([Diagnostic("error", Code.FAILED_EXAMPLE, span, message, hint, notes)])


class Examples:
    """The examples of one ruleset. Those with the same options, players and step share a build."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self._builds: dict[object, Rules] = {}

    def start(self, name: str) -> Game:
        """The example's game after its `after` actions. Raises RulesetError if it cannot get there."""
        key, entry = self.ruleset.examples[name]
        try:
            rules = self._rules(entry)
            program = rules.loud
            seed = _one(program, entry.entries["seed"], NUMBER) if "seed" in entry.entries else 0
            shuffles = [fields.words(line) for line in fields.items(entry.entries.get("stack"))]
            for word in (word for words in shuffles for word in words):
                _read(program, word.slice(0, len(word.value.removesuffix(":reversed"))), CARD)
            stack = rules.read_stack([word.value for word in words] for words in shuffles)
            rolls = tuple(text.normalised().value for text in fields.words(entry.entries.get("rolls")))
            game = Game(
                rules, Machine.start(program, seed, stack, lambda state: _give(program, entry, state), rolls)
            )
            for text in fields.items(entry.entries.get("after")):
                game.apply(_legal(game, text))
        except RollError as error:
            fixed = fields.words(entry.entries["rolls"])[error.place]
            raise _failure(fixed.span, str(error)) from None
        except SetupError as error:
            raise _failure(key.span, str(error)) from None
        return game

    def _rules(self, entry: Mapping) -> Rules:
        options = {}
        for key, text in fields.texts(entry, "options"):
            try:
                settle_options(self.ruleset, {key.value: text.value})
            except SetupError as error:
                place = text if key.value in self.ruleset.options else key
                raise _failure(place.span, error.problem, error.hint) from None
            options[key.value] = text.value
        players, during = fields.string(entry, "players"), fields.text(entry, "during")
        build = tuple(options.items()), players, during and during.value
        if build not in self._builds:
            count = (int(players) if players.isdecimal() and len(players) < 9 else -1) if players else None
            rules = Rules(self.ruleset, options, count)
            if during:
                report = Report()
                step = rules.ruleset.checker.late_steps(during, report)
                if step is None:
                    raise RulesetError(report.errors)
                rules.first_step = step
            self._builds[build] = rules
        return self._builds[build]

    def failures(self, name: str) -> list[Diagnostic]:
        """Where the example expects one thing and the rules give another. Empty if it passes."""
        key, entry = self.ruleset.examples[name]
        try:
            found = list(_Expectations(self.start(name), entry).unmet())
        except RulesetError as error:
            found = list(error.diagnostics)
        return [
            diagnostic.with_note(Related(f'in the example "{key.value}"', key.span)) for diagnostic in found
        ]


def _read(program: Program, text: Text, type: Type) -> Any:
    try:
        return program.values.read(text.value.strip(), type)
    except InputError as error:
        raise _failure(text.span, error.problem, error.hint) from None


def _one(program: Program, node: Node, type: Type) -> Any:
    if type.kind is Kind.LIST:
        parts = fields.items(node) if type.depth > 1 else fields.words(node)
        return tuple(
            _one(program, part, type.item) for part in parts if part.value != "none" or type.item.optional
        )
    if not isinstance(node, Text):
        raise _failure(node.span, f"this is a list, but {type} is needed")
    return _read(program, node, type)


def _give(program: Program, entry: Mapping, state: State) -> None:
    layout = program.layout
    variables = {cell.name: slot for slot, cell in layout.variables.items()}
    placed: set[int] = set()
    for key, node in fields.entries(entry, "given"):
        name = key.value.replace(" ", "") if key.value not in variables | layout.zone_numbers else key.value
        if name.startswith("score[") and program.ruleset.score:
            raise _failure(key.span, 'the score follows from "score:", so it cannot be given')
        if name in variables:
            variable = program.ruleset.variables[layout.variables[variables[name]].declared]
            state[variables[name]] = value = _one(program, node, variable.type)
            for bound, side, is_past in ((variable.at_least, "least", lt), (variable.at_most, "most", gt)):
                if bound and is_past(value, limit := program.evaluate(bound, layout.copy(layout.initial))):
                    raise _failure(node.span, f'"{variable.name}" is at {side} {typed_text(limit)}')
            continue
        if name not in layout.zone_numbers:
            known = [*layout.zone_numbers, *variables]
            if one := next((each for each in known if each.startswith(f"{name}[")), None):
                raise _failure(
                    key.span, f'there is more than one "{name}"', f'give each by itself, as "{one}"'
                )
            hint = did_you_mean(name, known)
            raise _failure(key.span, f'there is no zone or variable called "{name[:60]}"', hint)
        zone = layout.zone_numbers[name]
        for word in fields.words(node):
            id, *marks = word.value.split(":")
            copies = program.ruleset.alike_with(_read(program, word.slice(0, len(id)), CARD))
            card = next((each for each in copies if each not in placed), copies[0])
            if card in placed or set(marks) - {"up", "reversed"}:
                often = f"more than {len(copies)} times" if copies[1:] else "twice"
                problem = f"{id} is given {often}" if card in placed else 'a card may be ":up" or ":reversed"'
                raise _failure(word.span, problem)
            placed.add(card)
            state[state[layout.where + card]].remove(card)
            state[zone].append(card)
            state[layout.where + card] = zone
            state[layout.shown + card] = layout.everyone if "up" in marks else 0
            state[layout.reversed + card] = "reversed" in marks


def _legal(game: Game, text: Text) -> Action:
    try:
        return game.resolve(text.value)
    except IllegalAction as error:
        raise _failure(text.span, f'"{text.value[:60]}" is refused', "", str(error)) from None


class _Expectations:
    def __init__(self, game: Game, entry: Mapping) -> None:
        self.game, self.entry = game, entry
        self.program, self.state = game.machine.program, game.machine.state

    def _items(self, name: str) -> list[Text]:
        return fields.items(self.entry.entries.get(name))

    def unmet(self) -> Iterator[Diagnostic]:
        for check in (self._actions, self._expressions, self._result, self._sight):
            try:
                yield from check()
            except RulesetError as error:
                yield from error.diagnostics

    def _differs(self, span: Span, what: str, expected: str, actual: str) -> tuple[Diagnostic, ...]:
        if expected == actual:
            return ()
        return _failure(
            span, f"the example expects other {what}", "", f"expected: {expected}", f"actual:   {actual}"
        ).diagnostics

    def _actions(self) -> Iterator[Diagnostic]:
        game = self.game
        for text in self._items("allowed"):
            _legal(game, text)
        for text in self._items("refused"):
            try:
                game.resolve(text.value)
            except IllegalAction as error:
                if error.kind == "illegal":
                    continue
                if error.kind == "invalid":
                    raise _failure(text.span, "this is no action at all", "", str(error)) from None
            yield from _failure(
                text.span, f'"{text.value[:60]}" should be refused, but it is legal'
            ).diagnostics
        if "legal" in self.entry.entries:
            expected = {_legal(game, text) for text in self._items("legal")}
            if expected != set(game.legal()):
                lists = [
                    ", ".join(sorted(map(str, actions))) or "none" for actions in (expected, game.legal())
                ]
                yield from self._differs(self.entry.keys["legal"].span, "legal actions", *lists)

    def _expressions(self) -> Iterator[Diagnostic]:
        writer = Writer(self.program.values, on_table=True)
        for text in self._items("expect"):
            report = Report()
            test = self.program.ruleset.checker.late_expression(text, report, TRUTH)
            if test is None:
                yield from report.errors
            elif not self.program.evaluate(test, self.state):
                notes = []
                if isinstance(test, typed.Operation) and test.name in _SIDES_WORTH_SHOWING:
                    for side in test.operands:
                        value = writer.write(self.program.evaluate(side, self.state), side.type)
                        notes += [f"{side.span.written} is {value}"] if value != side.span.written else []
                yield from _failure(
                    text.span, "the example expects this, but it is false", "", *notes
                ).diagnostics

    def _result(self) -> Iterator[Diagnostic]:
        game = self.game
        facts: dict[str, tuple[Type, Any]] = {
            "actor": (PLAYER.or_none(), game.actor),
            "over": (TRUTH, bool(self.state[RESULT])),
            "scores": (Type(Kind.LIST, DECIMAL), game.scores),
            "winners": (Type(Kind.LIST, PLAYER), game.winners),
        }
        for name, (type, actual) in facts.items():
            if (node := self.entry.entries.get(name)) is not None:
                expected = typed_text(_one(self.program, node, type))
                yield from self._differs(node.span, f'values of "{name}"', expected, typed_text(actual))

    def _sight(self) -> Iterator[Diagnostic]:
        for section in ("hidden", "seen"):
            for key, node in fields.entries(self.entry, section):
                seat = _read(self.program, key, PLAYER)
                for word in fields.words(node):
                    copies = self.program.ruleset.alike_with(_read(self.program, word, CARD))
                    is_seen = any(sees(seat, self.program.layout.seers(self.state, card)) for card in copies)
                    if is_seen != (section == "seen"):
                        message = f"seat {seat} {'sees' if is_seen else 'does not see'} {word.value}"
                        yield from _failure(word.span, message).diagnostics
