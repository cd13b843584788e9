"""Drawing the table and the result, as one seat sees them."""

from collections.abc import Iterator
from itertools import groupby

from ..dsl.base.characters import width
from ..dsl.base.numbers import write_number
from ..dsl.model.types import CARDS
from ..interpreter import Game
from ..interpreter.explain.display import Speaker
from ..interpreter.layout import SEED, Cell
from ..interpreter.view.sentences import Reader, joined
from ..playtest.bots.seats import HUMAN
from .lines import COLUMNS, Line
from .match import Match
from .narration import ONLOOKER, mentions

_MOST_IN_A_PILE = 26
_MOST_EMPTY_LINES = 2


def table(game: Game, viewer: int | None) -> list[str]:
    if viewer == ONLOOKER:
        first, *others = (table(game, seat) for seat in game.machine.program.layout.seats)
        return [line for line in first if all(line in other for other in others)]
    speaker = Speaker(game.machine.program, game.machine.state, viewer, on_table=True)
    if not game.rules.ruleset.display:
        return [*_zones(speaker, only_secret=False), *_variables(speaker, only_secret=False)]
    lines = "\n".join(speaker.panels().values()).split("\n")
    if viewer is None:
        lines += [f"In the display: {failure.diagnostics[0].render()}" for failure in speaker.failures[:1]]
    return lines


def secrets(game: Game) -> list[str]:
    """What no seat sees, and so no display is likely to show."""
    if not game.rules.ruleset.display:
        return []
    speaker = Speaker(game.machine.program, game.machine.state, None, on_table=True)
    return [*_zones(speaker, only_secret=True), *_variables(speaker, only_secret=True)]


def _zones(speaker: Speaker, only_secret: bool) -> Iterator[str]:
    program, state = speaker.program, speaker.state
    layout = program.layout
    reader = Reader(program.values, is_reversed=lambda card: state[layout.reversed + card], on_table=True)
    drawn = "\n".join(speaker.panels().values()) if only_secret else ""
    runs = groupby(layout.zones, lambda zone: (layout.zones[zone].declared, not state[zone]))
    empty_runs = [list(run) for (_, is_empty), run in runs if is_empty]
    run_of = {zone: run for run in empty_runs if len(run) > _MOST_EMPTY_LINES for zone in run}
    for zone, cell in layout.zones.items():
        cards = program.handling.in_order(state, zone)
        if only_secret:
            declared = (program.ruleset.cards[card] for card in cards)
            is_drawn = all(mentions(drawn, card) for card in declared)
            if cell.seen_by == layout.everyone or is_drawn:
                continue
        if run := run_of.get(zone):
            if zone == run[0]:
                yield f"{_span([layout.zones[each] for each in run])}: -"
            continue
        is_long = len(cards) > _MOST_IN_A_PILE and speaker.seat is not None and cell.owner is None
        if is_long and cards[-1] != layout.hidden_card:
            top = reader.read(cards[-_MOST_IN_A_PILE // 2 :], CARDS)
            yield f"{cell.name}: ({len(cards)} cards) ... {top}"
        else:
            yield f"{cell.name}: {reader.read(cards, CARDS)}"


def _span(cells: list[Cell]) -> str:
    keys = [cell.key for cell in cells]
    counts_up = isinstance(keys[0], int) and keys == list(range(keys[0], keys[0] + len(keys)))
    if counts_up or cells[0].first_key is not None:
        return f"{cells[0].name} to {cells[-1].name}"
    return ", ".join(cell.name for cell in cells)


def _variables(speaker: Speaker, only_secret: bool) -> Iterator[str]:
    layout, state = speaker.program.layout, speaker.state
    for name, variable in layout.ruleset.variables.items():
        if only_secret and variable.seen_by == "everyone":
            continue
        is_per_card = variable.family is not None and variable.family.per == "card"
        shown = []
        for slot in layout.slots[name].values():
            cell = layout.variables[slot]
            if is_per_card and state[slot] in (layout.initial[slot], None):
                continue
            is_secret = speaker.seat is not None and not cell.seen_by >> speaker.seat & 1
            shown.append(
                f"{cell.name}: {'?' if is_secret else speaker.reader.read(state[slot], variable.type)}"
            )
        yield from _packed(shown)


def _packed(entries: list[str]) -> list[str]:
    """Several to a line, so that wrapping never parts a name from its value."""
    lines: list[str] = []
    for entry in entries:
        if lines and width(longer := f"{lines[-1]}   {entry}") <= COLUMNS:
            lines[-1] = longer
        else:
            lines.append(entry)
    return lines


def result(match: Match) -> Iterator[Line]:
    game = match.game
    if game.reason is None:
        yield Line("The example's step has ended.", "strong")
    else:
        yield Line(f"{game.reason} {_verdict(match)}", "strong")
    if len(match.seats) > 1:
        scores = (f"Seat {seat}: {write_number(score)}" for seat, score in enumerate(game.scores, 1))
        yield Line("Scores. " + ", ".join(scores) + ".")
    else:
        yield Line(f"Score: {write_number(game.scores[0])}.")
    yield Line(f"The seed was {game.machine.state[SEED]}.")


def _verdict(match: Match) -> str:
    winners = match.game.winners
    if match.seats == (HUMAN,):
        return "You win." if winners else "You lose."
    names = [f"Seat {seat}{' (you)' * (match.humans == [seat])}" for seat in winners]
    if len(names) == len(match.seats) > 1:
        return f"It is a tie: {joined(names)} share the win."
    return f"{joined(names) or 'Nobody'} win{'s' * (len(names) < 2)}."
