"""Where to show each finding, and those that only running the examples can make."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ..dsl.base.diagnostics import Code, Diagnostic, Related, Report
from ..dsl.base.source import Source, Span
from ..dsl.reader.files import SUFFIXES
from ..playtest.audit.stages import run_ruleset
from .analysis.recognition import is_surely_kit
from .analysis.recorder import Reading, Texts
from .workspace import Workspace


def findings(workspace: Workspace) -> dict[str, list[Diagnostic]]:
    """By file. One in another file is shown in the ruleset too, at the line that leads to it."""
    games = workspace.games()
    found: dict[str, dict[object, Diagnostic]] = {file: {} for file in games}
    for game in games:
        analysis = workspace.analysis(game)
        for diagnostic in (*analysis.reading.report.diagnostics, *analysis.from_examples):
            if not _is_only_no_game(diagnostic, workspace.source(game)):
                for file, shown in _shown(workspace, game, diagnostic, games):
                    found.setdefault(file, {}).setdefault((shown.span.start, shown.message), shown)
    return {file: list(each.values()) for file, each in found.items()}


def _is_only_no_game(diagnostic: Diagnostic, source: Source) -> bool:
    """A kit that no game uses yet is not at fault for that."""
    is_outermost = diagnostic.span.column == 1
    return is_outermost and diagnostic.code in (Code.MISSING_KEY, Code.BAD_EXTENDS) and is_surely_kit(source)


def _shown(
    workspace: Workspace, game: str, diagnostic: Diagnostic, games: list[str]
) -> Iterator[tuple[str, Diagnostic]]:
    span = diagnostic.span
    file = os.path.realpath(span.source.name)
    if file == game:
        yield game, diagnostic
        return
    # A parent may be sound by itself, so it is marked only for what its own reading finds.
    if file not in games and (file in workspace.texts or not file.lower().endswith(SUFFIXES)):
        yield file, diagnostic
    causes = (each.span for each in diagnostic.related if each.span.source.name == game)
    place = f"{Path(file).name}:{span.line}"
    yield (
        game,
        replace(
            diagnostic,
            span=next(causes, None) or _line_that_names(workspace.source(game), Path(file)),
            message=f"{place}: {diagnostic.message}",
            hint=str(diagnostic.hint),
            notes=(Related(f"it shows at {place}", span), *diagnostic.notes),
        ),
    )


def _line_that_names(source: Source, other: Path) -> Span:
    for pattern in (re.escape(other.name), r"^extends:.*", r"^uses:.*"):
        if found := re.search(pattern, source.text, re.MULTILINE):
            return Span(source, *found.span())
    return source.line_span(1)


def failing_examples(game: str, texts: Texts) -> list[Diagnostic]:
    """As `check --quick` finds them. It reads for itself, so that it can run beside other work."""
    report = Report()
    if ruleset := Reading(game, texts).ruleset:
        run_ruleset(ruleset, game, report, {}, None, play=False)
    return report.diagnostics
