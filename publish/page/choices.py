"""A menu as the page offers it: buttons for what cannot be pointed at on the table."""

from ...interpreter import Action, Game
from ...interpreter.engine import Position, joined
from ...tabletop.moves.menus import Entry, Menu
from ...tabletop.moves.pointing import Pointer
from ...tabletop.moves.vocabulary import Vocabulary
from ...tabletop.nouns import label, spaced
from .scene import Data


def choices(game: Game, menu: Menu, pointer: Pointer, words: Vocabulary) -> Data:
    position, draft = Position(game), menu.draft
    by_card = [move for thing, part in pointer.targets.items() if thing.kind == "card" for move in part.moves]
    reached, considered = {move.action for move in by_card}, position.considered()
    verbs = list(dict.fromkeys(move.declared.name for move in draft.moves if move.action in reached))
    barred = [action for action in position.asked() if action not in position.offered()]
    return {
        "question": _question(menu, verbs, words),
        "buttons": [
            {
                "number": number,
                "label": spoken(entry.label, words),
                "note": entry.note,
                "isLastResort": entry.draft.moves[0].declared not in considered,
                "about": entry.draft.moves[0].declared.about.strip(),
            }
            for number, entry in enumerate(menu.entries)
            if not _is_on_the_table(entry, reached)
        ],
        "barred": [
            {"action": action.name, "label": label(action.name)} for action in barred if draft.is_fresh
        ],
        "canGoBack": not draft.is_fresh,
        "more": menu.rest,
    }


def spoken(text: str, words: Vocabulary) -> str:
    """A move with its cards by name, since a table shows no ids."""
    return label(words.without_ids(text)).replace(" ...", "…")


def _is_on_the_table(entry: Entry, reached: set[Action]) -> bool:
    """Whether pointing at cards leads to all of its moves. What ends a choice of several picks nothing."""
    is_ending = not entry.picks and not entry.label.endswith("...")
    return not is_ending and all(move.action in reached for move in entry.draft.distinct)


def _question(menu: Menu, verbs: list[str], words: Vocabulary) -> str:
    whose = f"For Seat {menu.on_behalf_of}: " if menu.on_behalf_of else ""
    if menu.question and (not verbs or not menu.draft.is_fresh or any(each.cards for each in menu.entries)):
        return whose + spoken(menu.question, words)
    if verbs:
        return f"{whose}Choose a card to {spaced(joined(verbs, 'or'))}."
    return whose + ("Your turn." if menu.draft.is_fresh else "Which will it be?")
