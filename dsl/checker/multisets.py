"""A pick of several cards need not go through every way to choose among alike copies."""

from dataclasses import replace
from functools import lru_cache

from ..model import typed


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
