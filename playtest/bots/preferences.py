"""The bots that a ruleset declares, as preferences over actions."""

from ...dsl.model.ruleset import Bot
from ...interpreter.explain.refusals import as_tuple
from ...interpreter.layout import ACTOR, FUEL, PLAYER
from ...interpreter.machine import Machine, Offers
from ...interpreter.primitives import FULL_TANK
from ...interpreter.view.masks import masked


def favourites(bot: Bot, machine: Machine) -> Offers:
    """The offers that the bot likes best, judged by what the actor sees."""
    offers = machine.bot_offers()
    if len(offers) == 1 and len(offers[0][1]) == 1:
        return offers
    program, actor, player = machine.program, machine.state[ACTOR], machine.state[PLAYER]
    seen = masked(program.layout, machine.state, actor)
    rated = []
    for choice, picks in offers:
        term = bot.prefer.get(choice.action.name)
        if term is None:
            rated.append([0] * len(picks))
            continue
        prefer = program.function(term.body, term.parameters)
        with program.explaining(term.body.span):
            # One tank for all the picks, or a ruleset could multiply the limit on work by their number.
            seen[FUEL] = FULL_TANK
            ratings = [prefer(seen, actor, player, *as_tuple(choice.action, pick)) or 0 for pick in picks]
        rated.append(ratings)
    best = max(map(max, rated))
    return [
        (choice, [pick for pick, rating in zip(picks, ratings, strict=True) if rating == best])
        for (choice, picks), ratings in zip(offers, rated, strict=True)
        if best in ratings
    ]
