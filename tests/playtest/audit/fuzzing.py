"""Changes shipped rulesets at random, and takes each as far as it goes: check, rulebook, play."""

import random
import re
from contextlib import suppress
from functools import cache

from cardwright.dsl.base.diagnostics import Report
from cardwright.dsl.loading import read_ruleset_text
from cardwright.dsl.reader.files import shipped_names
from cardwright.interpreter import IllegalAction, Rules, RulesetError, load
from cardwright.interpreter.explain.display import Speaker
from cardwright.playtest.audit.stages import run_ruleset
from cardwright.tabletop.rulebook.contents import rulebook_topics

_TOKEN = re.compile(r"\w+|[^\w\s]")
_ODDITIES = [
    *("none", "0", "-1", "0.5", "unlimited", "true", "()", '""', "players", "all cards", "score", "teams"),
    *("(1 to 0)", "top(())", "(none,)", "matching_rule", "first(players)", "(1, 2)", '"{none}"', "3/5"),
]
_WRAPPERS = [
    *(
        "count({})",
        "top({})",
        "({},)",
        "not {}",
        "-{}",
        "{}.owner",
        "{}.value",
        "{}[1]",
        "{} + {}",
        "{} - {}",
    ),
    *("(2 of {})", "sum({})", "max({})", "(if true then {} else none)", "sorted({})", "{}!", "flatten({})"),
    *('"{{}:coin}"', '"{{}:or}"', "{} under 2", "{}, seen by nobody", "(0 to 3 of {})"),
    *("(2 or more of {})", "(1 to 9 counting by {})", "({} to 9 counting by 2)"),
    *("{}, 3 times", "rest({}, 1)", "rest((1, 1), {})", "product({})"),
]


@cache
def _source(game):
    return load(game).source


def mutant(seed, games=()):
    """Most changes put something where its like stood, so that many mutants get past reading."""
    chance = random.Random(seed)
    text = _source(chance.choice(games or shipped_names()))
    for _ in range(chance.choice((1, 1, 2))):
        text = chance.choice((_change_a_word, _change_a_word, _change_a_word, _change_a_line))(text, chance)
    return text


def _change_a_word(text, chance):
    tokens = list(_TOKEN.finditer(text, text.find("\nzones:") * (chance.random() < 0.8)))
    place = chance.randrange(1, len(tokens))
    token, before = tokens[place], tokens[place - 1][0]
    alike = [after[0] for earlier, after in zip(tokens, tokens[1:], strict=False) if earlier[0] == before]
    wrapped = chance.choice(_WRAPPERS).replace("{}", token[0])
    new = chance.choice([chance.choice(alike), chance.choice(alike), chance.choice(_ODDITIES), wrapped, ""])
    return text[: token.start()] + new + text[token.end() :]


def _change_a_line(text, chance):
    lines = text.split("\n")
    place = chance.randrange(len(lines))
    indent = re.match(" *", lines[place])[0]
    other = chance.choice([line for line in lines if re.match(" *", line)[0] == indent])
    lines[place : place + 1] = chance.choice([[], [other], [other, lines[place]]])
    return "\n".join(lines)


def try_out(text, seed):
    """The diagnostics of a check, and whether the ruleset was read. Any exception is a bug."""
    report = Report()
    if ruleset := read_ruleset_text(text, "mutant.yaml", report):
        run_ruleset(ruleset, "mutant.yaml", report, {}, ruleset.default_players, play=True)
        with suppress(RulesetError):
            rules = Rules(ruleset)
            rulebook_topics(rules)
            _play_a_little(rules, random.Random(seed))
    for diagnostic in report.diagnostics:
        assert diagnostic.code in diagnostic.render()
    return report.diagnostics, ruleset is not None


def _play_a_little(rules, chance):
    game, tried = rules.start(chance.randrange(100)), []
    while not game.over and len(tried) < 12:
        tried.append(str(chance.choice(game.legal())))
        with suppress(IllegalAction):
            game.resolve(chance.choice(tried))
        game.view(game.actor)
        Speaker(rules.loud, game.machine.state, game.actor, on_table=True).panels()
        game.apply(tried[-1])
    for seat in (None, 1):
        game.events(seat)
