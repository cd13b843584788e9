"""A checked ruleset: all that the interpreter needs, for any settings that give the same cards and zones."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, Protocol

from ..base.diagnostics import Report
from ..base.source import Span, Text
from . import fields
from .document import Document, Grid, Mapping
from .faces import FaceLayout
from .options import Option, OptionValue
from .table_plan import TablePlan
from .typed import Binder, Expression, Local, Routine, Sentence, Term
from .types import Type

Key = str | int

PLAYER_COUNT = "count(players)"
"""Among settings, the name of the number of players."""


@dataclass
class Table:
    """`cells[column][key]`. The first column holds the keys themselves."""

    name: str
    grid: Grid
    keys: list[Key]
    cells: dict[str, dict[Key, Any]]
    types: dict[str, Type]

    @property
    def key_column(self) -> str:
        return self.grid.header[0].value

    @property
    def key_type(self) -> Type:
        return self.types[self.key_column]


@dataclass
class Card:
    """One card, with the `cards` entry that made it."""

    id: str
    name: str
    group: str
    start_in: str
    columns: dict[str, Any]
    first_copy: int | None
    """If it is one of several copies, the number of the first. The others follow that one."""
    is_alike: bool = False
    """Whether it shares its id with its copies, so that nobody can tell them apart."""


@dataclass(frozen=True)
class Family:
    """What there is one zone or one value for."""

    per: Literal["player", "team", "card", "key"]
    type: Type
    keys: tuple[Key, ...] = ()
    second: "Family | None" = None
    """With two keys, what each of those has one of."""


@dataclass
class Zone:
    """A zone, or a family of them."""

    name: str
    span: Span
    about: str
    family: Family | None
    seen_by: str
    shown_in_order: tuple[str, ...]

    @property
    def is_hand(self) -> bool:
        """Whether its cards are held, so that only those who see them know their order."""
        return self.seen_by in ("owner", "team")


@dataclass
class Variable:
    """An entry of `state`."""

    name: str
    span: Span
    about: str
    family: Family | None
    seen_by: str
    type: Type
    first_word: str | None = None
    start: Expression | None = None
    at_least: Expression | None = None
    at_most: Expression | None = None
    told: str | None = None
    """If its changes are narrated, the noun that it counts, which may be empty."""


@dataclass(eq=False)
class Requirement:
    """An entry of `requires`, `if_able` or `may_always`. Its sentence may use the local `allowed`."""

    name: str
    span: Span
    when: Expression | None
    rule: Expression
    say: Sentence
    allowed: Local


@dataclass(eq=False)
class MenuNote:
    """What a menu says beside the choices for which `when` holds."""

    when: Expression | None
    say: Sentence


@dataclass(eq=False)
class Action:
    """A kind of move. Its effect takes the actor, the player, the picks, and then what it is given."""

    name: str
    span: Span
    about: str
    actor: Local
    player: Local
    picks: tuple[Binder, ...]
    requires: tuple[Requirement, ...]
    if_able: tuple[Requirement, ...]
    may_always: tuple[Requirement, ...]
    say: Sentence | None
    seen_by: str
    last_resort: bool
    patience: int | None
    """After this many decisions without progress, bots take it."""
    effect: Routine | None = None
    given: tuple[Local, ...] = ()
    """What the choice that offers it passes in."""
    menu_notes: tuple[MenuNote, ...] = ()

    @property
    def parameters(self) -> tuple[Local, ...]:
        return (self.actor, self.player, *(pick.local for pick in self.picks))


@dataclass
class Rule:
    """A compare and change rule. `values` has `when` and `compare` too."""

    name: str
    span: Span
    about: str
    written: dict[str, str]
    values: dict[str, Expression] = field(default_factory=dict)
    changes: dict[str, Routine] = field(default_factory=dict)
    working: Expression | None = None
    """The comparison with its numbers filled in."""


@dataclass
class Whenever:
    """Steps that a change sets off."""

    name: str
    about: str
    when: Expression
    routine: Routine


@dataclass
class Strategy:
    """An entry of `bots`. Each action's preference is a term of that action's parameters."""

    name: str
    about: str
    prefer: dict[str, Term]


@dataclass
class Measure:
    """A figure taken when a game ends."""

    name: str
    entry: str
    """Its key under `measures`. One with a `for` makes many, each named with its item in brackets."""
    about: str
    value: Expression
    by: Expression | None


class LateChecker(Protocol):
    """Checks text that comes after the ruleset, from an example or the prompt. None follows a report."""

    def late_expression(
        self, text: Text, report: Report, wanted: Type | None = None
    ) -> Expression | None: ...

    def late_steps(self, text: Text, report: Report) -> Routine | None: ...


@dataclass
class Ruleset:
    """A ruleset in which reading found no mistake."""

    document: Document
    checker: LateChecker
    name: str = ""
    by: str = ""
    about: str = ""
    player_counts: range = range(1, 2)
    default_players: int = 1
    team_count: Expression | None = None
    most_teams: int = 0
    options: dict[str, Option] = field(default_factory=dict)
    sized_by: dict[str, OptionValue] = field(default_factory=dict)
    """The settings that decided how many cards and zones there are. Others need a check of their own."""
    tables: dict[str, Table] = field(default_factory=dict)
    cards: list[Card] = field(default_factory=list)
    card_numbers: dict[str, int] = field(default_factory=dict)
    card_value: Term | None = None
    faces: dict[str, FaceLayout] = field(default_factory=dict)
    """By the entry of `cards`."""
    zones: dict[str, Zone] = field(default_factory=dict)
    variables: dict[str, Variable] = field(default_factory=dict)
    actions: dict[str, Action] = field(default_factory=dict)
    passing: Action | None = None
    """Among the actions, the one that turns down a `may`."""
    rules: list[Rule] = field(default_factory=list)
    whenever: list[Whenever] = field(default_factory=list)
    game: Routine | None = None
    left_from_afar: set[str] = field(default_factory=set)
    """The steps that some other step or action leaves."""
    operations: set[str] = field(default_factory=set)
    """The operations, verbs and flags in use."""
    rolled_words: set[str] = field(default_factory=set)
    lowest_ends: set[Span] = field(default_factory=set)
    """Each `won by lowest score` that the options do not rule out."""
    is_won_by_scores: bool = False
    """Whether the game may go to the `highest score` or the `lowest score`."""
    names_winners: bool = False
    """Whether some `end` works out its winners by a rule of its own."""
    is_cooperative: bool = False
    """Whether the players can only win or lose all together."""
    has_draws: bool = False
    """Whether some `end` is "in a draw"."""
    invariants: dict[str, Expression] = field(default_factory=dict)
    rulebook: dict[str, Sentence] = field(default_factory=dict)
    display: dict[str, Term] = field(default_factory=dict)
    """Each panel is a term of the viewer, which gives a list of sentences."""
    table_plan: TablePlan = field(default_factory=TablePlan)
    bots: dict[str, Strategy] = field(default_factory=dict)
    progress: Expression | None = None
    score: Term | None = None
    """Of a seat, if the steps do not keep the score."""
    estimate: Term | None = None
    measures: dict[str, Measure] = field(default_factory=dict)
    examples: dict[str, tuple[Text, Mapping]] = field(default_factory=dict)
    """Left unchecked, since a variant may outdate them and still play."""

    @property
    def lowest_wins(self) -> bool:
        return bool(self.lowest_ends)

    def entry_of(self, card: int) -> Mapping:
        """The entry of `cards` that made it."""
        groups = fields.mappings(self.document.root, "cards")
        return next(entry for key, entry in groups if key.value == self.cards[card].group)

    def is_alike(self, id: str) -> bool:
        return id in self.card_numbers and self.cards[self.card_numbers[id]].is_alike

    @cached_property
    def likenesses(self) -> tuple[int, ...]:
        """For each card, the first that has its id. Empty if no two share one."""
        firsts = tuple(self.card_numbers[card.id] for card in self.cards)
        return firsts if len(self.card_numbers) < len(firsts) else ()

    def alike_with(self, card: int) -> list[int]:
        """All that have this card's id."""
        return [n for n, first in enumerate(self.likenesses) if first == self.likenesses[card]] or [card]

    def is_first_of_copies(self, id: str) -> bool:
        return (
            id in self.card_numbers and self.cards[self.card_numbers[id]].first_copy == self.card_numbers[id]
        )
