"""The whole check of one ruleset."""

from collections.abc import Mapping

from ...dsl.base.diagnostics import Code, Report
from ...dsl.model.ruleset import Ruleset
from ...interpreter import Rules, RulesetError
from ...interpreter.engine import inspect_rulebook
from .examples import run_examples
from .games import Playing


def run_ruleset(
    ruleset: Ruleset, game: str, report: Report, settings: Mapping[str, str], players: int | None, play: bool
) -> None:
    """All that follows reading. Raises SetupError if the settings or the players do not fit."""
    usual_first = sorted(ruleset.player_counts, key=lambda count: count != ruleset.default_players)
    try:
        setups = [Rules(ruleset, settings, each) for each in (usual_first if players is None else [players])]
        for failure in inspect_rulebook(setups[0]):
            report.add(failure)
    except (
        RulesetError
    ) as error:  # a size or a starting value fails, and so would every example and every game
        for failure in error.diagnostics:
            report.add(failure)
        return
    examples = run_examples(ruleset, report)
    if play and all(error.code != Code.LIMIT for error in report.errors):
        Playing(game, settings, report).run(setups, examples)
