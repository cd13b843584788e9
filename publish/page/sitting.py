"""What runs in the page's worker: it takes what was clicked to the tabletop's host, and answers in JSON."""

import json
import secrets
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import dropwhile
from typing import Any

from ...dsl.reader.schema import without_validation
from ...interpreter import IllegalAction, RulesetError, SetupError
from ...interpreter.engine import SaveError, Unsuited, read_record, use_host
from ...tabletop.commands import move_parser, run_command
from ...tabletop.faces import card_faces
from ...tabletop.host import Host
from ...tabletop.match import Match
from ...tabletop.moves.drafts import Draft
from ...tabletop.moves.pointing import Pointer, Thing
from ...tabletop.nouns import label
from ...tabletop.openings import start_record
from ...tabletop.replies import Failure, Line, Part, Signal
from ...tabletop.telling.notes import note_line
from ...tabletop.telling.table import result
from .browser_host import BrowserInstance, fingerprint
from .choices import choices, spoken
from .scene import Data, Scene

_SEEDS = 10**9


class Sitting:
    """`game` is a save with no moves. `instantiate` gives the native module with a fingerprint, if it can."""

    def __init__(self, game: str, instantiate: Callable[[str], Any]) -> None:
        self._blank, self._instantiate = read_record(game.encode()), instantiate
        with without_validation():
            self._rules = self._blank.rules(self._blank.game)
        use_host(self._rules, self._native_instance)
        self._faces = card_faces(self._rules)
        self._drafts: list[Draft] = []
        """How the move in the making stood before each of its picks."""
        self._pointer: Pointer | None = None

    def _native_instance(self, text: str) -> BrowserInstance:
        if not (module := self._instantiate(fingerprint(text))):
            raise Unsuited("this browser cannot run its native code")
        return BrowserInstance(module)

    def answer(self, request: str) -> str:
        """script/types.d.ts describes both."""
        try:
            reply = self._obey(json.loads(request))
        except (RulesetError, SetupError) as error:
            reply = {"failure": str(error)}
        return json.dumps(reply)

    def _obey(self, request: Data) -> Data:
        match request:
            case {"do": "open", "save": save}:
                return self._open(save)
            case {"do": "advance"}:
                return self._show(self._host.advance())
            case {"do": "ready"}:
                return self._show(self._host.enter(self._host.match.game.actor or 0, "ready"))
            case {"do": "undo"}:
                return self._show(self._host.undo())
            case {"do": "note", "text": text}:
                said = self._host.note(text) if text.strip() else []
                return _said(line for line in said if _is_warning(line)) | self._notes()
            case {"do": "why"}:
                return _said(self._host.why())
            case {"do": "look"}:
                return _said(Line(text) for text in self._host.session.display().lines)
            case {"do": "log"}:
                return _said(run_command(self._host.session, "log"))
        return self._choose(request)

    def _choose(self, request: Data) -> Data:
        """What only a person whose turn it is can ask."""
        session, game = self._host.session, self._host.match.game
        match request:
            case {"do": "press", "number": number}:
                return self._take(session.menu.entries[number].draft)
            case {"do": "point", "kind": kind, "number": number}:
                return self._point(Thing(kind, number))
            case {"do": "back"}:
                return self._show(self._host.take(self._drafts.pop()) if self._drafts[1:] else self._afresh())
            case {"do": "type", "text": text}:
                try:
                    return self._take(move_parser(session).understand(text))
                except IllegalAction as error:
                    return _said([Line(error.reason, "refusal")])
            case {"do": "explain", "action": name}:
                refusal = session.match.position.refusal(game.rules.ruleset.actions[name], {})
                return _said([Line(refusal.reason, "refusal")])
            case {"do": "hint"}:
                hints = (part for part in run_command(session, "hint") if isinstance(part, Line))
                return _said(hint._replace(text=spoken(hint.text, session.vocabulary)) for hint in hints)
        raise ValueError(f"{request} means nothing")

    def _open(self, save: str | None) -> Data:
        """Goes on from the save if it is a game of this page, and else deals a new one."""
        match = self._resumed(save) if save else None
        is_save_refused = bool(save) and match is None
        if match is None:
            record = replace(self._blank, seed=secrets.randbelow(_SEEDS))
            match = Match(record, start_record(record, self._rules))
        self._host = Host(match, explains_the_end=False)
        # The welcome, which ends at the first signal, is for someone who types.
        parts = dropwhile(lambda part: part is not Signal.CHANGED, self._host.begin())
        return self._show([Signal.WIPE, *parts]) | {"isSaveRefused": is_save_refused}

    def _resumed(self, save: str) -> Match | None:
        try:
            record = read_record(save.encode())
            if replace(record, seed=self._blank.seed, actions=(), notes=()) != self._blank:
                return None
            match = Match(record, start_record(record, self._rules))
            match.catch_up()
        except (SaveError, IllegalAction, RulesetError):
            return None
        return match

    def _point(self, thing: Thing) -> Data:
        pointer = self._pointer
        assert pointer
        if thing in pointer.targets:
            return self._take(pointer.targets[thing])
        refusals = {error.reason: action for action, error in pointer.refusals(thing.number).items()}
        leads = {reason: f"{label(action)}: " * (len(refusals) > 1) for reason, action in refusals.items()}
        return _said(Line(lead + reason, "refusal") for reason, lead in leads.items())

    def _take(self, draft: Draft) -> Data:
        self._drafts.append(self._host.session.menu.draft)
        return self._show(self._host.take(draft))

    def _afresh(self) -> list[Part]:
        self._drafts.clear()
        return [self._host.session.ask()]

    def _notes(self) -> Data:
        match, seat = self._host.match, self._host.session.viewer
        notes = [note_line(note).text for note in match.notes if note.seat == seat or match.game.over]
        return {"notes": notes, "save": match.record.text()}

    def _show(self, reply: Iterable[Part]) -> Data:
        host, parts = self._host, list(reply)
        shown: Data = {"isWiped": Signal.WIPE in parts, "turn": host.turn and host.turn._asdict()}
        if Signal.CHANGED in parts:
            self._drafts.clear()
            shown["save"] = host.match.record.text()
        after_wipe = parts[max((n for n, part in enumerate(parts) if part is Signal.WIPE), default=0) :]
        if failure := next((part for part in parts if isinstance(part, Failure)), None):
            shown["failure"] = str(failure.error)
        ending = list(result(host.match)) if host.match.game.over and not failure else []
        shown["news"] = list(_lines(part for part in after_wipe if part not in ending))
        shown["result"] = ending[0].text if ending else None
        shown["canUndo"] = host.match.last_decision(host.session.seat) is not None
        pointer = self._pointer = None
        if host.turn and host.turn.kind == "person":
            pointer = self._pointer = Pointer(
                host.match.game, host.session.vocabulary.board, host.session.menu.draft
            )
        if not failure and not (host.turn and host.turn.kind == "hand-over"):
            shown["scene"] = Scene(host.session, self._faces, pointer).data()
        if pointer:
            shown["choices"] = choices(host.match.game, host.session.menu, pointer, host.session.vocabulary)
        return shown


def _is_warning(part: Part) -> bool:
    return isinstance(part, Line) and part.role == "warning"


def _lines(parts: Iterable[Part]) -> Iterator[Data]:
    return (part._asdict() for part in parts if isinstance(part, Line) and part.text)


def _said(parts: Iterable[Part]) -> Data:
    return {"said": list(_lines(parts))}
