"""How a match begins: from a seed and a stack, from an example, or from a saved game."""

import re
from collections.abc import Iterable

from ..dsl.base.diagnostics import did_you_mean, shortened
from ..dsl.base.source import normalised
from ..interpreter import Game, Rules, SetupError
from ..interpreter.engine import Position, Record, start_example, written_options
from ..playtest.bots.seats import HUMAN, SEARCH, read_seats
from .match import Match


def new_match(
    rules: Rules,
    name: str,
    seed: int | None,
    seats: str | None = None,
    stack: Iterable[str] = (),
    example: str | None = None,
    rolls: str = "",
) -> Match:
    """`name` is where the ruleset came from. With no seed, an example has its own. Raises SetupError."""
    shuffles = _read_stack(rules, stack)
    outcomes = tuple(
        filter(
            None, (" ".join(each.split()) for each in normalised(rolls).split("," if "," in rolls else None))
        )
    )
    if example is None:
        game = rules.start(seed, shuffles, outcomes)
    else:
        example = _find_example(rules, normalised(example))
        game = start_example(rules, example, seed)
    default = ",".join([HUMAN, *[SEARCH] * (game.rules.players - 1)])
    kinds = read_seats(game.rules, default if seats is None else seats, humans=True)
    options = written_options(game.rules)
    seed = Position(game).seed
    return Match(Record(name, rules.source, options, kinds, seed, shuffles, example, rolls=outcomes), game)


def saved_match(record: Record, name: str) -> Match:
    """A saved game at its beginning. Messages call its ruleset `name`."""
    return Match(record, start_record(record, record.rules(name)))


def start_record(record: Record, rules: Rules) -> Game:
    """Raises SetupError if the record does not fit the rules."""
    if record.example is not None and record.example not in rules.ruleset.examples:
        raise SetupError(f'the ruleset has no example "{shortened(record.example)}"')
    game = record.start(rules)
    if read_seats(game.rules, ",".join(record.seats), humans=True) != record.seats:
        raise SetupError(f'"seats" must name one kind for each of {game.rules.players}')
    return game


def _read_stack(rules: Rules, written: Iterable[str]) -> tuple[tuple[str, ...], ...]:
    ids = rules.ruleset.card_numbers
    by_folded = {id.casefold(): id for id in ids}

    def card(word: str) -> str:
        id = word.removesuffix(":reversed")
        return (id if id in ids else by_folded.get(id.casefold(), id)) + word[len(id) :]

    shuffles = (shuffle for text in written for shuffle in normalised(text).split(";"))
    return tuple(tuple(map(card, re.findall(r"[^\s,]+", shuffle))) for shuffle in shuffles)


def _find_example(rules: Rules, name: str) -> str:
    names = rules.ruleset.examples
    begun = (
        [name] if name in names else [each for each in names if each.casefold().startswith(name.casefold())]
    )
    if len(begun) == 1:
        return begun[0]
    problem = "more than one example begins" if begun else "there is no example called"
    listing = "".join(f"\n  {each}" for each in begun or names) or " none"
    hint = "" if begun else did_you_mean(name, names)
    raise SetupError(f'{problem} "{shortened(name)}"; {hint or f"{rules.name} has:{listing}"}')
