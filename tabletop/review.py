"""The games that people have played and sent back: their figures, their notes and where they stopped."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple

from ..dsl.base.wording import counted
from ..dsl.variants.diff import differences
from ..interpreter import Rules
from ..interpreter.engine import Note, Outcome, Outcomes, Record, joined
from ..playtest.reports.json_figures import as_json
from ..playtest.simulation.batches import Plan
from ..playtest.simulation.outcomes import Setup, one_line
from ..playtest.simulation.results import Results
from ..playtest.simulation.tally import Tally
from .match import Match
from .openings import start_record
from .telling.table import verdict

_FINGERPRINT_LENGTH = 6
_MOST_CHANGES_NAMED = 6


class SentGame(NamedTuple):
    """A saved game, replayed. `stop` is how it ended, or who was to choose what."""

    file: str
    record: Record
    outcome: Outcome
    actor: int | None
    stop: str

    def move(self, decision: int) -> str | None:
        actions = self.record.actions
        return actions[decision - 1] if 1 <= decision <= len(actions) else None

    @property
    def summary(self) -> str:
        so_far = counted(len(self.record.actions), "decision")
        if self.actor is None:
            return f"Ended after {so_far}. {self.stop}"
        last = self.move(len(self.record.actions))
        return f"Stopped after {so_far}" + f', the last "{last}"' * bool(last) + f". {self.stop}"

    def setting_of(self, note: Note) -> str:
        """Who made the note, and between which moves."""
        before, after = self.move(note.decision - 1), self.move(note.decision)
        if note.is_taken_back:
            return f"Seat {note.seat}, on moves that were taken back to decision {note.decision}"
        around = [f'after "{before}"'] * bool(before) + [f'before "{after}"'] * bool(after)
        return ", ".join([f"Seat {note.seat} at decision {note.decision}", *around])


class _GamesPlayed(Plan):
    def __post_init__(self) -> None:
        """Nothing is left to play, so nothing is compiled."""


class _PeoplesResults(Results):
    @property
    def origin(self) -> str:
        return "from saves"

    @property
    def why_unfinished(self) -> str:
        return "had not ended when they were saved"


class Version(NamedTuple):
    """One wording of a ruleset. `changes` are its entries that differ from the `first` one of its name."""

    rules: Rules
    fingerprint: str
    first: str
    changes: list[str]


@dataclass
class Group:
    """Games whose figures may be added up: of one version, options, number of players and kind of start."""

    version: Version
    rules: Rules
    start: str
    games: list[SentGame] = field(default_factory=list)

    @cached_property
    def results(self) -> Results:
        seats = zip(*(game.record.seats for game in self.games), strict=True)
        kinds = tuple(" or ".join(sorted(set(seat))) for seat in seats)
        setup = Setup(self.games[0].record.game, self.rules, kinds)
        tally = Tally.of([setup], [Outcomes.of(self.rules, (game.outcome for game in self.games))])
        return _PeoplesResults(_GamesPlayed((setup,), tally.games, seed=0), tally)

    @property
    def title(self) -> str:
        name = f"{one_line(self.rules.name)}, version {self.version.fingerprint}"
        return f"{name}, {self.start}" if self.start else name

    @property
    def remarks(self) -> Iterator[str]:
        if changes := self.version.changes:
            more = [f"{len(changes) - _MOST_CHANGES_NAMED:,} more"] * (len(changes) > _MOST_CHANGES_NAMED)
            named = joined(changes[:_MOST_CHANGES_NAMED] + more)
            yield f"It differs from version {self.version.first} in {named}."
        if len({game.record.seats for game in self.games}) > 1:
            yield "People and bots did not sit alike in all these games, so a seat's figures mix them."
        by_seed: dict[int, list[str]] = {}
        for game in self.games:
            by_seed.setdefault(game.record.seed, []).append(game.file)
        for files in (files for files in by_seed.values() if files[1:]):
            yield f"{joined(files)} have the same deal. If they are saves of one game, review only the last."


class Review:
    """Takes saved games one by one, and sorts them into `groups`."""

    def __init__(self) -> None:
        self._groups: dict[tuple[object, ...], Group] = {}
        self._rules: dict[tuple[object, ...], tuple[Rules, Version]] = {}
        self._versions: list[Version] = []
        self._files: dict[str, str] = {}
        self.repeats: dict[str, str] = {}
        """Each file that is not counted, with the one that holds just the same."""
        self.unread: dict[str, str] = {}
        """For the caller to fill: each file that could not be used, and why."""

    @property
    def groups(self) -> list[Group]:
        return sorted(self._groups.values(), key=lambda group: self._versions.index(group.version))

    def add(self, file: str, record: Record) -> None:
        """One that cannot be replayed is not counted. Raises RulesetError, SetupError or IllegalAction."""
        digest = sha256(record.text().encode()).hexdigest()
        if digest in self._files:
            self.repeats[file] = self._files[digest]
            return
        key = (record.ruleset, *sorted(record.options.items()), len(record.seats))
        rules, version = self._rules.get(key) or (record.rules("its ruleset"), None)
        match = Match(record, start_record(record, rules))
        match.catch_up()
        # The ruleset's text is the bulk of a record, and its group has that.
        kept = replace(match.record, ruleset="")
        game = SentGame(file, kept, match.position.outcome(), match.game.actor, _stop(match))
        version = version or self._version(rules)
        self._rules[key], self._files[digest] = (rules, version), file
        played, start = match.game.rules, _start(record)
        kind = (id(version), *played.options.items(), played.players, start)
        self._groups.setdefault(kind, Group(version, played, start)).games.append(game)

    def _version(self, rules: Rules) -> Version:
        namesakes = [version for version in self._versions if version.rules.name == rules.name]
        changes = [differences(each.rules.ruleset.document, rules.ruleset.document) for each in namesakes]
        if [] in changes:
            return namesakes[changes.index([])]
        named = dict.fromkeys(one_line(".".join(each.where[:2])) for first in changes[:1] for each in first)
        fingerprint = sha256(rules.source.encode()).hexdigest()[:_FINGERPRINT_LENGTH]
        first = namesakes[0].fingerprint if namesakes else fingerprint
        self._versions.append(Version(rules, fingerprint, first, list(named)))
        return self._versions[-1]

    @property
    def left_out(self) -> list[str]:
        unread = [f"{file} is left out: {cause}" for file, cause in self.unread.items()]
        return unread + [
            f"{file} is left out: it is a copy of {first}" for file, first in self.repeats.items()
        ]


def _start(record: Record) -> str:
    if record.example is not None:
        return f'from the example "{one_line(record.example)}"'
    return "with stacked cards or rolls" if any(record.stack) or record.rolls else ""


def _stop(match: Match) -> str:
    if match.game.actor is None:
        return one_line(verdict(match, is_for_player=False))
    actions = [action.name for action in match.position.offered()]
    return f"Seat {match.game.actor} was to {joined(actions, 'or')}."


def review_as_json(review: Review) -> dict[str, Any]:
    """docs/reviewing.md fixes the format."""
    return {
        "groups": [_group_as_json(group) for group in review.groups],
        "unread": [{"file": file, "reason": cause} for file, cause in review.unread.items()],
        "copies": [{"file": file, "of": first} for file, first in review.repeats.items()],
    }


def _group_as_json(group: Group) -> dict[str, Any]:
    version = group.version
    figures = {key: value for key, value in as_json(group.results).items() if key not in ("seed", "partial")}
    return {
        "name": group.rules.name,
        "version": version.fingerprint,
        "changes": version.changes,
        "start": group.start or None,
        **figures,
        "saves": [_game_as_json(game) for game in group.games],
    }


def _game_as_json(game: SentGame) -> dict[str, Any]:
    record, outcome = game.record, game.outcome
    notes = [
        {"decision": note.decision, "seat": note.seat, "text": note.text, "taken_back": note.is_taken_back}
        | {"move": None if note.is_taken_back else game.move(note.decision)}
        for note in record.notes
    ]
    return {
        "file": game.file,
        "seats": record.seats,
        "seed": record.seed,
        "finished": game.actor is None,
        "decisions": len(record.actions),
        "last_move": game.move(len(record.actions)),
        "actor": game.actor,
        "ending": outcome.ending,
        "winners": outcome.winners,
        "scores": [score if isinstance(score, int) else float(score) for score in outcome.scores],
        "notes": notes,
    }
