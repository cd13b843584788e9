"""Reaches an entry by its path of names, such as `terms.follows` for the key `follows(card)`."""

from ..model import fields
from ..model.document import Mapping, Node, Where


def entry_at(root: Mapping, where: Where) -> Node | None:
    if not where:
        return root
    place = _place(root, where)
    return place[0].entries[place[1]] if place else None


def drop(root: Mapping, where: Where) -> None:
    if place := _place(root, where):
        holder, key = place
        del holder.entries[key], holder.keys[key]


def overwrite(root: Mapping, where: Where, node: Node) -> None:
    if place := _place(root, where):
        holder, key = place
        holder.entries[key] = node


def _place(root: Mapping, where: Where) -> tuple[Mapping, str] | None:
    """The mapping that holds an entry, and its key as it is written there."""
    holder = entry_at(root, where[:-1])
    if not isinstance(holder, Mapping):
        return None
    if where[-1] in holder.entries:
        return holder, where[-1]
    keys = (key for key in holder.entries if fields.name_of(key.partition(" before ")[0]) == where[-1])
    return next(((holder, key) for key in keys), None)
