"""Going through the parts of a checked expression."""

from collections.abc import Iterator

from . import typed


def nodes(node: object, through_terms: bool = False) -> Iterator[object]:
    """An expression and all its parts. Those of the terms that it uses are left out, unless asked for."""
    waiting, terms = [node], set[typed.Term]()
    while waiting:
        node = waiting.pop()
        if isinstance(node, tuple):
            waiting.extend(node)
        elif isinstance(node, typed.Expression | typed.Binder | typed.Placeholder):
            yield node
            if not isinstance(node, typed.Constant):
                waiting.extend(vars(node).values())
        elif through_terms and isinstance(node, typed.Term) and node not in terms:
            terms.add(node)
            waiting.append(node.body)
