"""The third stage: seeded games of bots, which find what reading cannot."""

import random

from ...dsl.diagnostics import Diagnostic, Report, RulesetError
from ...dsl.limits import MAX_BOT_DECISIONS
from ...interpreter import Rules, chance
from ...interpreter.layout import DECISION
from ...interpreter.machine import Machine


def play_games(game: str, tables: list[Rules], report: Report) -> None:
    for rules in tables:
        made = seed = 0
        while made < 5000 // len(tables) and not report.errors:
            seed += 1
            note = f"to see it happen: cardwright play {game} --seed {seed} --players {rules.players} --seats random"
            try:
                machine = Machine.start(rules.traced, seed)
                machine.play_randomly(random.Random(chance.derive(seed, "random")).random, MAX_BOT_DECISIONS)
            except RulesetError as error:
                for each in error.diagnostics:
                    report.add(each.with_note(note))
                break
            made += machine.decisions + 20
            if not machine.over:
                span = rules.traced.decisions[machine.state[DECISION]].span
                message = f"a game has not ended after {MAX_BOT_DECISIONS:,} decisions"
                report.add(Diagnostic("error", "endless-game", span, message, "", (note,)))
