"""A pick of several things tells no alike ones apart: neither copies of a card, nor equal dice."""

from dataclasses import replace
from functools import lru_cache

from ..model import typed
from ..model.types import NUMBER, NUMERIC, TRUTH, WORDY, Kind, in_order, list_of
from .context import Context, local_value


def by_multisets(choices: typed.Expression) -> typed.Expression:
    """Only the choices change. Elsewhere `2 of hand` is still every pair, as a score may count them."""
    match choices:
        case typed.Operation(name="card_subsets"):
            return replace(choices, name="card_multisets")
        case typed.Operation(name="concatenate" | "if" | "same"):
            return replace(choices, operands=tuple(map(by_multisets, choices.operands)))
        case typed.Comprehension(gather="", item=typed.LocalValue(local=local), binders=(binder,)) if (
            local is binder.local
        ):
            return replace(choices, binders=(replace(binder, source=by_multisets(binder.source)),))
        case typed.TermCall(term=term):
            return replace(choices, term=_term(term))
    return choices


@lru_cache(maxsize=1024)
def _term(term: typed.Term) -> typed.Term:
    """Cached, since terms that use each other twice over would otherwise be gone through without end."""
    return typed.Term(term.parameters, by_multisets(term.body))


def in_typing_order(cx: Context, choices: typed.Expression) -> typed.Expression | None:
    """Lists of numbers or of known words, each sorted, so that 5 2 and 2 5 are one choice. Or else None."""
    span, item = choices.span, choices.type.item.item
    is_wordy = item.kind in WORDY and item.words
    if choices.type.depth != 2 or item.optional or not (is_wordy or item.kind in (*NUMERIC, Kind.PLAYER)):
        return None
    if is_wordy:
        item = replace(item, closed=True)
        cx.words.update(word for word in item.words if isinstance(word, str))
    some, one = typed.Local("some", choices.type.item), typed.Local("one", item)
    key = _typing_order(cx, local_value(one, span)) if is_wordy else local_value(one, span)
    ordered = typed.Ranked(span, list_of(item), "sorted_by", typed.Binder(one, local_value(some, span)), key)
    return typed.Comprehension(span, list_of(ordered.type), ordered, (typed.Binder(some, choices),))


def _typing_order(cx: Context, value: typed.Expression) -> typed.Expression:
    """A key that sorts as `in_order` does."""
    span, words = value.span, in_order(word for word in value.type.words if isinstance(word, str))
    place = typed.Lookup(span, NUMBER, {word: n for n, word in enumerate(words, 1)}, (value,))
    if value.kind is not Kind.MIXED:
        return place
    is_word = cx.operation("in", span, TRUTH, value, typed.Constant(span, list_of(value.type), words))
    zero, number = typed.Constant(span, NUMBER, 0), cx.operation("as_number", span, NUMBER, value)
    parts = (cx.operation("if", span, NUMBER, is_word, *either) for either in ((place, zero), (zero, number)))
    return cx.operation("list", span, list_of(NUMBER), *parts)
