"""Steps, actions and moments that lead back to themselves, each to a depth that the ruleset states."""

from graphlib import CycleError, TopologicalSorter

from ..base.diagnostics import Code
from ..base.limits import MAX_DEPTH
from ..model import fields, typed
from .context import Context
from .declarations import whole_number


def declare_depths(cx: Context) -> None:
    known = dict.fromkeys([*cx.steps, *cx.action_entries, *cx.moments])
    for key, text in fields.texts(cx.ruleset.document.root, "depths"):
        most = whole_number(cx, text, "how many times it may be under way at once", least=1) or 1
        if most > MAX_DEPTH:
            cx.report.error(Code.LIMIT, text.span, f"a depth can be at most {MAX_DEPTH}")
        if key.value in known:
            cx.depths[key.value] = typed.Depth(text.span, most)
        elif key.value in cx.terms:
            cx.report.error(Code.RECURSION, key.span, "a term can never use itself", "make it a step")
        else:
            cx.no_such("step, action or moment", key.value, key.span, known)


def refuse_endless_circles(cx: Context) -> None:
    """Every way round must pass something that has a depth."""
    unbounded = {user: used for user, used in cx.leads_to.items() if user not in cx.bounded}
    while True:
        try:
            return TopologicalSorter(unbounded).prepare()
        except CycleError as error:
            circle: list[str] = error.args[1][::-1]
        hint = 'if you mean it, say how deep under "depths"'
        note, use = " uses ".join(circle[-7:]), unbounded[circle[-2]][circle[-1]]
        cx.report.error(Code.RECURSION, use, f"{circle[0]} uses itself", hint, note)
        del unbounded[circle[-2]]
        cx.report.give_up_if_full()
