"""Words the ruleset's own text from what one seat sees."""

from itertools import zip_longest
from typing import Any

from ...dsl.base.diagnostics import RulesetError
from ...dsl.base.limits import MAX_TEXT_LENGTH
from ...dsl.model import typed
from ...dsl.model.ruleset import Action, MenuNote
from ..layout import ACTOR, PLAYER, State
from ..probe import Picks, Probe
from ..program import Program
from ..view.masks import masked
from ..view.sentences import Phrase, Unknowable, Writer


class Speaker:
    """Says things to one seat. Where its secrets are in the way, it says "?"."""

    def __init__(self, program: Program, state: State, seat: int | None, on_table: bool = False) -> None:
        self.program, self.seat = program, seat
        self.state = masked(program.layout, state, seat)
        self._probe = Probe(program, self.state)
        self.writer = Writer(program.values, on_table=on_table)
        self.failures: list[RulesetError] = []
        """In open play nothing is secret, so each of these is the ruleset's mistake."""

    def attempt(self, value: typed.Expression, locals: dict[typed.Local, Any]) -> Any:
        try:
            return self._probe.value(value, tuple(locals), *locals.values())
        except RulesetError as error:
            self.failures.append(error)
            return Unknowable

    def say(self, sentence: typed.Sentence, locals: dict[typed.Local, Any]) -> str:
        values = (self.attempt(part.value, locals) for part in sentence.parts if not isinstance(part, str))
        return self.writer.write(Phrase(sentence, tuple(values)))

    def scope(self, action: Action, picks: Picks) -> dict[typed.Local, Any]:
        """An action's parameters, for the seats that are asked now and with these of its picks made."""
        return dict(zip_longest(action.parameters, (self.state[ACTOR], self.state[PLAYER], *picks)))

    def menu_note(self, action: Action, note: MenuNote, picks: Picks) -> str:
        scope = self.scope(action, picks)
        is_due = note.when is None or self.attempt(note.when, scope) is True
        return " ".join(self.say(note.say, scope).split()) if is_due else ""

    def panels(self) -> dict[str, str]:
        """The ruleset's `display`, panel by panel, without those that have nothing to show."""
        drawn = {name: self._panel(panel) for name, panel in self.program.ruleset.display.items()}
        return {name: text for name, text in drawn.items() if text.strip()}

    def _panel(self, panel: typed.Term) -> str:
        body, viewer = panel.body, {panel.parameters[0]: self.seat}
        assert isinstance(body, typed.Comprehension) and isinstance(body.item, typed.Sentence)
        binder, lines, room = body.binders[0], [], MAX_TEXT_LENGTH
        items = self.attempt(binder.source, viewer)
        for item in () if items is Unknowable else items[:MAX_TEXT_LENGTH]:
            locals = viewer | {binder.local: item}
            if room > 0 and (binder.test is None or self.attempt(binder.test, locals) is True):
                lines.append(self.say(body.item, locals).rstrip("\n"))
                room -= len(lines[-1]) + len(body.item.parts)
        return "\n".join(line.rstrip() for text in lines for line in text.split("\n"))
