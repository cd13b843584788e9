"""The private face of the interpreter. Code outside it imports only the names below, and the public ones.

A card, a zone or a rule is here a number that means nothing outside its `Board`.
"""

from ...dsl.base.wording import joined
from ..chance import derive, game_seed
from ..errors import Unsuited
from ..explain.switches import Switches, Unsettled
from ..layout import DRAWN, Cell
from ..machine import RANDOM, UNIFORM
from ..native.host import Trapped
from ..saves import (
    FORMAT,
    MAX_SAVE_BYTES,
    MAX_SAVED_ACTIONS,
    MAX_SEED_DIGITS,
    Note,
    Record,
    SaveError,
    read_record,
    start_example,
    written_options,
)
from ..view.events import Shown
from ..view.values import counted_copies, take_times, typed_text
from .autoplay import Autoplay, Outcome, Watch, needs_events, play_simply
from .board import Board, Prose
from .doubts import Doubts
from .effort import Effort
from .forks import Fork, Move, Sequel, showing_forks
from .hosting import module_text, use_host
from .inspection import inspect_rulebook
from .meter import Meter, OutOfWork, Place
from .position import ONLOOKER, Position
from .runs import Outcomes, Run, play_each, play_run, prepare, slow_because
from .searching import Advice, Budget, Searcher, play_searching
from .seen import Seen
from .sifting import Sieve
from .trials import ExampleTrial, Trial

__all__ = [
    "DRAWN",
    # Rules before any game
    "Board",
    "Cell",
    "Prose",
    "Switches",
    "Unsettled",
    # A game as it stands
    "ONLOOKER",
    "Position",
    "Seen",
    "Shown",
    # Games that play themselves
    "RANDOM",
    "UNIFORM",
    "Autoplay",
    "Outcome",
    "Outcomes",
    "Run",
    "needs_events",
    "play_each",
    "play_run",
    "play_simply",
    "prepare",
    "slow_because",
    # Native code under another host
    "Trapped",
    "Unsuited",
    "module_text",
    "use_host",
    # Looking ahead
    "Advice",
    "Budget",
    "Doubts",
    "Effort",
    "Searcher",
    "play_searching",
    # What else could have been played
    "Fork",
    "Move",
    "Sequel",
    "Watch",
    "showing_forks",
    # Looking for a ruleset's mistakes
    "ExampleTrial",
    "Meter",
    "OutOfWork",
    "Place",
    "Sieve",
    "Trial",
    "inspect_rulebook",
    # Saved games
    "FORMAT",
    "MAX_SAVED_ACTIONS",
    "MAX_SAVE_BYTES",
    "MAX_SEED_DIGITS",
    "Note",
    "Record",
    "SaveError",
    "read_record",
    "start_example",
    "written_options",
    # Seeds and words, as the interpreter makes them
    "derive",
    "game_seed",
    "counted_copies",
    "joined",
    "take_times",
    "typed_text",
]
