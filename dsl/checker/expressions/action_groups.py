"""Groups of actions, which a choice offers by one name."""

from collections.abc import Iterable
from dataclasses import replace

from ...base.diagnostics import Code, did_you_mean
from ...model import fields
from ...syntax import tree as syntax
from ..context import Context


def declare_groups(cx: Context) -> None:
    for name, (_, entry) in cx.action_entries.items():
        for group in fields.words(entry.entries.get("group")):
            if cx.is_name(group.value, group.span):
                cx.action_groups.setdefault(group.value, {})[name] = group.span


def offered(cx: Context, offers: Iterable[syntax.Offer]) -> tuple[syntax.Offer, ...]:
    """The actions that these names stand for in a choice. An action heads the group of its own name."""
    actions = []
    for offer in offers:
        name = offer.name
        members = cx.action_groups.get(name.text, {})
        cx.used.add(("group", name.text))
        cx.count_parts(len(members), name.span)
        if name.text in cx.action_entries or not members:
            actions.append(offer)
        actions += [replace(offer, name=syntax.Name(name.span, member)) for member in members]
    return tuple(actions)


def warn_of_idle_groups(cx: Context) -> None:
    chosen = [name for what, name in sorted(cx.used) if what == "group"]
    for group, members in cx.action_groups.items():
        own = [span for span in members.values() if span.source is cx.ruleset.document.source]
        if own and ("group", group) not in cx.used:
            cx.report.warning(Code.UNUSED, own[0], f'no choice offers "{group}"', did_you_mean(group, chosen))
