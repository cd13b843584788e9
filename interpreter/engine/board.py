"""What can be asked of rules before any game has begun."""

from collections.abc import Iterator
from typing import Any

from ...dsl.base.diagnostics import Code, Diagnostic, RulesetError
from ...dsl.base.limits import MAX_RULEBOOK_LENGTH
from ...dsl.model.types import TEXT, Type
from ..explain.display import Speaker
from ..explain.switches import Switches
from ..layout import Cell, sees
from ..probe import Probe
from ..program import Program
from ..rules import Rules
from ..view.values import pick_text


class Board:
    """A ruleset laid out for its options and players. Raises RulesetError if it cannot be."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._layout = rules, (layout := rules.lowered.layout)
        self.ruleset, self.seats, self.teams = rules.ruleset, layout.seats, layout.members
        self.sides = layout.sides
        self.zones, self.zone_numbers = layout.zones, layout.zone_numbers
        self.variables = layout.variables.values()
        self.counters = layout.counters.keys()
        """Each ("action", name) and ("rule", name) whose uses are counted."""

    @property
    def _program(self) -> Program:
        """Simulation asks only about the layout, and so compiles no Python."""
        return self._rules.loud

    def side(self, seat: int) -> int:
        """The same number for partners, and another for each of their rivals."""
        return self._layout.team_of.get(seat, seat)

    def seers(self, cell: Cell) -> tuple[int, ...]:
        """The seats that see a zone or a variable, as it was declared."""
        return tuple(seat for seat in self.seats if sees(seat, cell.seen_by))

    def is_open(self, cell: Cell) -> bool:
        return cell.seen_by == self._layout.everyone

    def typed(self, value: Any, type: Type) -> str:
        """A value as a person types it."""
        return pick_text(self._program.values.public(value, type))

    def read(self, text: str, type: Type) -> Any:
        """The one value that `text` names. Raises InputError."""
        return self._program.values.read(text, type)

    def take_count(self, card: int, words: list[str]) -> int:
        """How many of a card are meant. A "×3" after alike copies is taken off the front of the words."""
        return self._program.values.take_count(card, words)

    def switches(self) -> Switches:
        """What the options and the number of players leave on."""
        return Switches(self._program)

    def card_values(self) -> list[Any]:
        """What each card counts, or None."""
        term, layout = self.ruleset.card_value, self._layout
        probe = Probe(self._program, layout.copy(layout.initial))
        cards = range(len(self.ruleset.cards))
        return [probe.value(term.body, term.parameters, card) if term else None for card in cards]


class Prose:
    """Words one rulebook. Each sentence is bounded, but thousands of them could each use one long term."""

    def __init__(self, rules: Rules) -> None:
        self._ruleset, self._written = rules.ruleset, 0
        self._speaker = Speaker(rules.loud, rules.loud.layout.initial, None)

    def topics(self) -> Iterator[tuple[str, str]]:
        """The author's own, each with its text."""
        for name, sentence in self._ruleset.rulebook.items():
            text = self._counted(self._speaker.say(sentence, {}))
            if self._speaker.failures:
                raise self._speaker.failures[0]
            yield name, text.strip()

    def text(self, value: Any, type: Type = TEXT) -> str:
        return self._counted(self._speaker.writer.write(value, type))

    def _counted(self, text: str) -> str:
        self.count(self._speaker.writer.effort)
        return text

    def count(self, characters: int) -> None:
        """Takes note of text that was made elsewhere."""
        self._written += characters
        if self._written > MAX_RULEBOOK_LENGTH:
            message = f"the rulebook's sentences come to more than {MAX_RULEBOOK_LENGTH:,} characters"
            raise RulesetError([Diagnostic("error", Code.LIMIT, self._ruleset.document.root.span, message)])
