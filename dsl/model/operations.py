"""The one table of operations. The checker is held to it, lowering reads it, and each back end has them all.

A signature names its operands and its result. `whole` is a whole number and `number` any, `[x]` is a list,
and `T` and `K` stand for any one type. Unless an operand is marked `?`, it is a fault for it to be none.
"""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Literal


class Failure(Enum):
    """How an operation can fail, apart from being given none."""

    NEVER = auto()
    OPERAND = auto()
    """An operand is not one that it can take."""
    LIMIT = auto()
    """Its result is too large, or too much work."""


@dataclass(frozen=True)
class Primitive:
    """One operation. Work is counted in ticks, of about one operation of Python."""

    signature: str
    cost: int = 1
    walks: int = 0
    """The ticks for each item of each operand that is a list."""
    fails: Failure = Failure.NEVER
    length: Literal["first", "sum", "operands", "cards", "players"] | None = None
    """What limits the length of the list that it gives."""
    compares: bool = False
    """Whether it tells items apart, and so looks inside those that are lists."""
    passes_none: bool = False
    """Whether it gives none only for none."""
    reads_cards: bool = False
    pays: bool = False
    """Whether it works out its own price in play."""
    grows: bool = False
    """Whether its result may pass the limit on numbers, which is tested only where that is kept."""

    @cached_property
    def takes(self) -> tuple[str, ...]:
        """The last one repeats, if the signature goes on with `...`."""
        return tuple(filter(None, self.signature.partition("->")[0].strip(" .,").split(", ")))

    @cached_property
    def gives(self) -> str:
        return self.signature.partition("->")[2].strip()


_EXACT = 40
_OPERAND, _LIMIT = Failure.OPERAND, Failure.LIMIT

OPERATIONS: dict[str, Primitive] = {
    "not": Primitive("truth? -> truth"),
    "equal": Primitive("T?, T? -> truth"),
    "unequal": Primitive("T?, T? -> truth"),
    "less": Primitive("number, number -> truth"),
    "at_most": Primitive("number, number -> truth"),
    "precedes": Primitive("[number?], [number?] -> truth", walks=1, fails=_OPERAND),
    # Numbers
    "negate": Primitive("number -> number", grows=True),
    "add": Primitive("whole, whole -> whole", grows=True),
    "offset": Primitive("whole, whole -> whole", 0),
    "subtract": Primitive("whole, whole -> whole", grows=True),
    "multiply": Primitive("whole, whole -> whole", 4, fails=_LIMIT),
    "mod": Primitive("whole, whole -> whole", fails=_OPERAND),
    "add_exact": Primitive("number, number -> number", _EXACT, fails=_LIMIT),
    "subtract_exact": Primitive("number, number -> number", _EXACT, fails=_LIMIT),
    "multiply_exact": Primitive("number, number -> number", _EXACT, fails=_LIMIT),
    "mod_exact": Primitive("number, number -> number", _EXACT, fails=_OPERAND),
    "divide": Primitive("number, number -> number", _EXACT, fails=_OPERAND),
    "power": Primitive("number, whole -> number", 2 * _EXACT, fails=_OPERAND),
    "abs": Primitive("number -> number", 2, grows=True),
    "distance": Primitive("number, number -> number", 3, fails=_LIMIT, grows=True),
    "round_up": Primitive("number -> whole", 8),
    "round_down": Primitive("number -> whole", 8),
    "larger": Primitive("number, number -> number"),
    "smaller": Primitive("number, number -> number"),
    # Conversions
    "whole": Primitive("number? -> whole?", 3, fails=_OPERAND, passes_none=True),
    "as_number": Primitive("word? -> whole?", 3, fails=_OPERAND, passes_none=True),
    "as_player": Primitive("whole? -> player?", 3, fails=_OPERAND, passes_none=True),
    "as_team": Primitive("whole? -> team?", 3, fails=_OPERAND, passes_none=True),
    "among": Primitive("word?, [word] -> word?", 3, fails=_OPERAND, passes_none=True),
    "among_or_number": Primitive("word?, [word] -> word?", 3, fails=_OPERAND, passes_none=True),
    "within_limit": Primitive("T? -> T?", 0, fails=_LIMIT, passes_none=True),
    "storable": Primitive("[T] -> [T]", 2, fails=_LIMIT, length="first", pays=True),
    "copy": Primitive("[T] -> [T]", 2, 1, length="first"),
    "charge": Primitive("[T], whole -> [T]", 0, fails=_LIMIT, length="first", pays=True),
    "charge_nested": Primitive("[T] -> [T]", 2, fails=_LIMIT, length="first", pays=True),
    "each_present": Primitive("[T] -> [T]", 0, fails=_OPERAND, length="first"),
    "or_empty": Primitive("[T]? -> [T]", 0, length="first"),
    "first_side": Primitive("pair -> whole"),
    "second_side": Primitive("pair -> whole"),
    # Seats
    "left_of": Primitive("player, whole -> player", 4),
    "right_of": Primitive("player, whole -> player", 4),
    "highest_scorers": Primitive("[number] -> [player]", 8, 4, length="players"),
    "lowest_scorers": Primitive("[number] -> [player]", 8, 4, length="players"),
    # Cards and zones. A card that a seat cannot see lies nowhere.
    "cards": Primitive("zone -> [card]", length="cards", reads_cards=True),
    "in_order": Primitive("zone -> [card]", 200, length="cards", reads_cards=True),
    "zone": Primitive("card -> zone?", 2, reads_cards=True),
    "reversed": Primitive("card -> truth", 2, reads_cards=True),
    "played_from": Primitive("card -> player?", 2, reads_cards=True),
    "face_up": Primitive("card -> truth", 10, reads_cards=True),
    "above": Primitive("card -> [card]", 40, fails=_OPERAND, length="cards", reads_cards=True),
    "below": Primitive("card -> [card]", 40, fails=_OPERAND, length="cards", reads_cards=True),
    # Lists
    "list": Primitive("T?, ... -> [T]", 2, length="operands"),
    "single": Primitive("T? -> [T]", 3, length="operands"),
    "empty": Primitive("[T]? -> truth"),
    "nonempty": Primitive("[T]? -> truth"),
    "count": Primitive("[T] -> whole"),
    "first": Primitive("[T]? -> T?", 2),
    "last": Primitive("[T]? -> T?", 2),
    "part": Primitive("[T], whole -> T"),
    "first_few": Primitive("[T], whole -> [T]", 4, 1, length="first"),
    "last_few": Primitive("[T], whole -> [T]", 4, 1, length="first"),
    "item": Primitive("[T], whole -> T?", 4),
    "position": Primitive("T?, [T] -> whole?", 4, 2, compares=True),
    "in": Primitive("T?, [T] -> truth", 1, 1, compares=True),
    "same_items": Primitive("[T], [T] -> truth", 4, 1, compares=True),
    "range": Primitive("whole, whole -> [whole]", 8, fails=_LIMIT, pays=True),
    "concatenate": Primitive("[T], [T] -> [T]", 3, 1, length="sum"),
    "without": Primitive("[T], [T] -> [T]", 8, 3, length="first", compares=True),
    "rest": Primitive("[T], [T] -> [T]", 8, 6, length="first", compares=True),
    "flatten": Primitive("[[T]] -> [T]", 8, 1, compares=True),
    "distinct": Primitive("[T] -> [T]", 8, 2, length="first", compares=True),
    "choices": Primitive("[T] -> [T]", 8, 4, length="first", compares=True),
    "card_sets": Primitive("[[card?]] -> [[card]]", 8, 16, _OPERAND, "first", compares=True),
    "backwards": Primitive("[T] -> [T]", 2, 1, length="first"),
    "starting_with": Primitive("[T], T -> [T]", 8, 2, _OPERAND, "first", compares=True),
    "starting_after": Primitive("[T], T -> [T]", 8, 2, _OPERAND, "first", compares=True),
    "sorted": Primitive("[number?] -> [number]", 4, 4, _OPERAND, "first"),
    "sum": Primitive("[whole] -> whole", 2, 1, grows=True),
    "sum_exact": Primitive("[number] -> number", 4, _EXACT, _LIMIT),
    "product": Primitive("[number] -> number", 4, _EXACT, _LIMIT),
    "max": Primitive("[K] -> K?", 4, 2, _OPERAND, compares=True),
    "min": Primitive("[K] -> K?", 4, 2, _OPERAND, compares=True),
    "all_same": Primitive("[T] -> truth", 4, 2, compares=True),
    "consecutive": Primitive("[whole?] -> truth", 8, 4, _OPERAND),
    "subsets": Primitive("[T], whole, whole -> [[T]]", 16, fails=_LIMIT, pays=True),
    "multisets": Primitive("[[T]], whole, whole -> [[T]]", 16, 2, _LIMIT, pays=True),
    # These take a list of items, and then the list of their keys.
    "max_card": Primitive("[card?], [number] -> card?", 8),
    "min_card": Primitive("[card?], [number] -> card?", 8),
    "highest": Primitive("[T], [K] -> T?", 8, 1, _OPERAND, compares=True),
    "lowest": Primitive("[T], [K] -> T?", 8, 1, _OPERAND, compares=True),
    "sorted_by": Primitive("[T], [K] -> [T]", 8, 4, _OPERAND, "first", compares=True),
    "groups": Primitive("[T], [K] -> [[T]]", 8, 4, length="first", compares=True),
    "runs": Primitive("[T], [whole], whole -> [[T]]", 8, 4, _LIMIT, pays=True),
    "best_split": Primitive("[[T]], [number] -> [[T]]", 8, 8, _LIMIT, "first", pays=True),
}

SHORTHANDS: dict[str, str] = {
    "and": "truth?, truth? -> truth",
    "or": "truth?, truth? -> truth",
    "if": "truth?, T?, T? -> T",
    "same": "T? -> T",
    "present": "T -> T",
    "=": "T?, T? -> truth",
    "!=": "T?, T? -> truth",
    **dict.fromkeys(["<", "<=", ">", ">="], "K, K -> truth"),
    "between": "whole, whole, whole -> truth",
    "max_of": "number, ... -> number",
    "min_of": "number, ... -> number",
    "one_of": "word? -> word",
    "one_of_or_number": "word? -> word",
    "players": "-> [player]",
    "teams": "-> [team]",
    "winners": "-> [player]",
    "team_of": "player -> team",
    "members": "team -> [player]",
    "partner_of": "player -> player",
    "zone_owner": "zone? -> player?",
    "zone_key": "zone -> word?",
    "worth": "card? -> number",
    "sum_cards": "[card?] -> whole",
    "dearest": "[card?] -> card?",
    "cheapest": "[card?] -> card?",
    "any": "[truth?] -> truth",
    "all": "[truth?] -> truth",
    "card_subsets": "[card?], whole, whole -> [[card]]",
    "card_multisets": "[card], whole, whole -> [[card]]",
}
"""What lowering spells out in the operations above, so that no back end needs it."""

VERBS: dict[str, Primitive] = {
    "move": Primitive("[card], zone ->"),
    "move_card": Primitive("card?, zone ->"),
    "move_zone": Primitive("zone, zone ->"),
    "gather": Primitive("zone ->"),
    "deal": Primitive("zone, [zone], whole?, whole, player? ->", fails=_OPERAND),
    "shuffle": Primitive("zone ->"),
    "roll": Primitive("[T], word, whole ->"),
    "arrange": Primitive("zone, [card] ->"),
    "turn_over": Primitive("zone ->"),
    "swap": Primitive("card, card ->"),
    "set_reversed": Primitive("card, truth? ->"),
    "show_cards": Primitive("[card], [player]? ->"),
    "show_zones": Primitive("[zone], [player]? ->"),
    "hide_cards": Primitive("[card] ->"),
    "hide_zones": Primitive("[zone] ->"),
}
"""What statements do with cards and chance. Their price follows from how many cards they may touch."""
