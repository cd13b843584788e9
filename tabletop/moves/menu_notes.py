"""What stands beside an entry of a menu: the action's own notes, or else what the choice needs."""

from collections.abc import Iterator

from ...dsl.model import fields
from ...dsl.model import ruleset as model
from ...interpreter.engine import Seen, typed_text
from ..nouns import spaced
from .drafts import Draft
from .pick_uses import columns_needed, places_mentioned


def own_notes(seen: Seen, answer: Draft, question: Draft | None) -> Iterator[str]:
    """Each is shown with the pick that settles it: the one that an open `question` asks for."""
    move = answer.moves[0]
    for note in move.declared.menu_notes:
        places = places_mentioned(move.declared, note)
        if _is_settled(answer, places) and not (question and _is_settled(question, places)):
            yield seen.menu_note(move.declared, note, move.picks)


def _is_settled(draft: Draft, places: list[int]) -> bool:
    first = draft.moves[0].likeness
    return all(move.likeness[place] == first[place] for move in draft.moves for place in places)


def needs(ruleset: model.Ruleset, action: model.Action, pick: str, card: int) -> Iterator[str]:
    """A card of a suit and a rank says such things by its name, so only one from a list of cards has any."""
    if len(fields.words(ruleset.entry_of(card).entries.get("each"))) == 1:
        for column in columns_needed(action, next(each for each in action.picks if each.local.name == pick)):
            if (value := ruleset.cards[card].columns.get(column)) is not None:
                yield f"{spaced(column)} {typed_text(value)}"
