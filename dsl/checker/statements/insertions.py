"""Joins a step to the lines that other entries put before and after it."""

from collections.abc import Callable
from dataclasses import replace

from ...base.diagnostics import Code
from ...base.source import Text
from ...model import fields, typed
from ...model.insertions import Insertion
from ...syntax import tree as syntax
from ..context import Context, Definition, local_value

RunStep = Callable[[Definition, list[typed.Expression]], typed.Routine | None]


def declare_insertion(cx: Context, key: Text, insertion: Insertion, lines: Text) -> None:
    """The lines become a step of their own, which takes what the other step takes."""
    name = insertion.step
    step = cx.steps.get(name.value)
    if step is None:
        cx.no_such("step", name.value, name.span, cx.steps)
        return
    names = ", ".join(parameter.text for parameter in step.parameters)
    if insertion.parameters and "".join(insertion.parameters.split()) != f"({names})".replace(" ", ""):
        message = f'the step "{name.value}" takes {f"({names})" if names else "no values"}'
        hint = f'write "{insertion.side} {name.value}"'
        cx.report.error(Code.WRONG_COUNT, key.span, message, hint, about=[name.value])
        return
    title = syntax.Name(key.span, fields.name_of(key.value))
    beside = step.before if insertion.side == "before" else step.after
    beside.append(Definition(title, step.parameters, lines))


def with_insertions(routine: typed.Routine, step: Definition, run_step: RunStep) -> typed.Routine:
    """Leaving a step skips the rest of it, but not what comes after it, so that stands outside."""

    def runs(definitions: list[Definition], given: list[typed.Expression]) -> typed.Body:
        checked = (run_step(each, list(given)) for each in definitions)
        return tuple(typed.Run(each.span, each, tuple(given)) for each in checked if each)

    if step.before:
        given: list[typed.Expression] = [local_value(each, routine.span) for each in routine.parameters]
        routine = replace(routine, body=(*runs(step.before, given), *routine.body))
    if step.after:
        parameters = tuple(typed.Local(each.name, each.type) for each in routine.parameters)
        given = [local_value(each, routine.span) for each in parameters]
        body = typed.Run(routine.span, routine, tuple(given)), *runs(step.after, given)
        routine = replace(routine, parameters=parameters, body=body)
    return routine
