"""For a ruleset's author: asking about a position, making an example of it, and trying an edit on it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from ..dsl.base.diagnostics import Report, RulesetError
from ..dsl.base.source import Text
from ..dsl.base.wording import counted
from ..dsl.model import fields
from ..dsl.model.types import CARDS, Kind
from ..dsl.reader.yaml_writer import in_quotes
from ..interpreter import Game, IllegalAction, Rules, SetupError
from ..interpreter.engine import Position, typed_text, written_options
from .match import Match
from .openings import start_record

_MOST_LEGAL_LISTED = 13

Loader = Callable[[str, dict[str, str], int], Rules]
"""Reads a game's file, for these options and this number of players."""


def no_files(game: str, options: dict[str, str], players: int) -> Rules:
    raise SetupError("There is no file to read here.")


def evaluate(game: Game, expression: str) -> str:
    """Raises RulesetError if the expression is wrong, or fails here."""
    report, position = Report(), Position(game)
    checked = game.rules.ruleset.checker.late_expression(Text.standalone(expression, "?"), report)
    if checked is None:
        raise RulesetError(report.errors)
    value, seen = position.evaluate(checked), position.seen_by(None)
    if value is None or checked.type.kind is Kind.TRUTH:
        return typed_text(value)
    text = seen.text(value, checked.type)
    if checked.type.kind is Kind.ZONE:
        return f"{text}: {seen.text(seen.cards(value), CARDS)}"
    return "()" if checked.type.kind is Kind.LIST and not value else text


def example(match: Match) -> str:
    """An entry of `examples` that leads here, and expects what holds here."""
    name = f"position after {counted(len(match.game.history), 'decision')}"
    return "\n".join([f"  {name}:", *(f"    {line}" for line in _example_lines(match))])


def _listed(items: Iterable[object]) -> str:
    return f"[{', '.join(in_quotes(item) if isinstance(item, str) else typed_text(item) for item in items)}]"


def _example_lines(match: Match) -> Iterator[str]:
    game, record = match.game, match.record
    ruleset = game.rules.ruleset
    if options := _chosen_options(game):
        yield f"options: {{{', '.join(f'{name}: {in_quotes(value)}' for name, value in options.items())}}}"
    if len(ruleset.player_counts) > 1:
        yield f"players: {game.rules.players}"
    yield f"seed: {match.position.seed}"
    stack = [" ".join(cards) for cards in record.stack]
    rolls = list(record.rolls)
    if record.example is not None:
        entry = ruleset.examples[record.example][1]
        stack = [line.value for line in fields.items(entry.entries.get("stack"))]
        rolls = [each.value for each in fields.words(entry.entries.get("rolls"))]
        if during := fields.string(entry, "during"):
            yield f"during: {in_quotes(during)}"
        for number, (key, node) in enumerate(fields.entries(entry, "given")):
            yield from ["given:"] * (number == 0)
            value = (
                in_quotes(node.value)
                if isinstance(node, Text)
                else _listed(each.value for each in fields.items(node))
            )
            yield f"  {in_quotes(key.value)}: {value}"
    if stack:
        yield f"stack: {_listed(stack)}"
    if rolls:
        yield f"rolls: {_listed(rolls)}"
    yield from _block("after", game.history)
    if not game.over:
        yield f"actor: {game.actor}"
        legal = game.legal()
        yield from _block(
            "legal" if len(legal) <= _MOST_LEGAL_LISTED else "allowed", legal[:_MOST_LEGAL_LISTED]
        )
    yield f"scores: {_listed(game.scores)}"


def _block(key: str, actions: Iterable[object]) -> list[str]:
    lines = [f"  - {in_quotes(str(action))}" for action in actions]
    return [f"{key}:", *lines] if lines else []


def _chosen_options(game: Game) -> dict[str, str]:
    rules = game.rules
    written = written_options(rules)
    return {
        n: written[n] for n, option in rules.ruleset.options.items() if rules.options[n] != option.default
    }


def reloaded(match: Match, load: Loader) -> tuple[Match, IllegalAction | RulesetError | None]:
    """The game so far under the file as it is now, and what stopped it short, if anything did.

    Raises RulesetError or SetupError if the game cannot even begin.
    """
    record = match.record
    # An option that was left alone follows the file, since its default may be what was edited.
    rules = load(record.game, _chosen_options(match.game), len(record.seats))
    game = start_record(record, rules)
    fresh = Match(replace(record, ruleset=rules.source, options=written_options(game.rules)), game)
    try:
        fresh.catch_up()
    except (IllegalAction, RulesetError) as error:
        fresh.game = fresh.before(len(fresh.decisions))
        return fresh, error
    return fresh, None
