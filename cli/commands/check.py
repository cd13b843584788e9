"""`cardwright check`: reads rulesets, runs their examples, and plays them."""

import json
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import click

from ...dsl.base.characters import harmless
from ...dsl.base.diagnostics import Code, Diagnostic, Report
from ...dsl.loading import read_ruleset
from ..arguments import players_option, set_option
from ..destination import destination, output_option


@click.command()
@click.argument("games", nargs=-1, required=True, metavar="GAME...")
@click.option("--quick", is_flag=True, help="Read the rules and run the examples, but play no games.")
@players_option
@set_option
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", help="How to report.")
@output_option
def check(
    games: tuple[str, ...],
    quick: bool,
    players: int | None,
    settings: dict[str, str],
    form: str,
    output: Path | None,
) -> None:
    """Find the mistakes in rulesets.

    It reads the rules, runs their examples, and plays a few seconds of seeded games. The exit status
    is 1 if there is an error, and 0 if there are only warnings.
    """
    found: list[Diagnostic] = []
    with destination(output) as write:
        for game in games:
            # A cause comes before its effects: the author's own file first, and outdated examples last.
            diagnostics = sorted(
                _findings(game, quick, players, settings),
                key=lambda each: (each.code == Code.OUTDATED_EXAMPLE, each.span.source.name != game),
            )
            found += diagnostics
            if form == "text":
                write("\n\n".join([*map(Diagnostic.render, diagnostics), _summary(game, diagnostics)]) + "\n")
        if form == "json":
            write(json.dumps({"diagnostics": [_as_json(each) for each in found]}, indent=2) + "\n")
    if any(each.severity == "error" for each in found):
        raise click.exceptions.Exit(1)


def _findings(game: str, quick: bool, players: int | None, settings: Mapping[str, str]) -> list[Diagnostic]:
    report = Report()
    if ruleset := read_ruleset(game, report):
        from ...playtest.audit.stages import run_ruleset  # a ruleset that does not read needs no compiler

        run_ruleset(ruleset, game, report, settings, players, play=not quick)
    return report.diagnostics


def _summary(game: str, diagnostics: list[Diagnostic]) -> str:
    counts = Counter(each.severity for each in diagnostics)
    found = ", ".join(f"{count} {what}{'s' * (count > 1)}" for what, count in sorted(counts.items()))
    return f"{game}: {found or 'ok'}"


def _as_json(diagnostic: Diagnostic) -> dict[str, object]:
    span = diagnostic.span
    headline = "; ".join(filter(None, (diagnostic.message, str(diagnostic.hint))))
    return {
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "file": span.source.name,
        "line": span.line,
        "column": span.column,
        "message": harmless("\n".join((headline, *map(str, diagnostic.notes)))),
    }
