"""Holds `search` against OpenSpiel's C++ ISMCTS, in Hearts and in Leduc poker.

    python benchmarks/rivals.py hearts     points a hand at equal processor time, with seats exchanged
    python benchmarks/rivals.py leduc      the exploitability of both, at the same number of playouts

In Hearts two seats are ours and two theirs, with no passing, and each deal is played again with the seats
exchanged. Their number of simulations is corrected after each deal, so that both sides take the same time.
In Leduc a bot's policy is how often it makes each move over several seeds, which makes both look a little
worse. The exit status is 1 if `search` is not ahead: in Hearts, beyond the 95% interval.
"""

import sys
from collections import Counter
from collections.abc import Callable
from math import sqrt
from random import Random
from statistics import fmean, stdev
from time import process_time

import click
import pyspiel

from cardwright.interpreter import Game, Rules, load
from cardwright.playtest import Bot
from cardwright.playtest.simulation.intervals import t_quantile

LEDUC_CARDS = ["JH", "JS", "QH", "QS", "KH", "KS"]
FOLD, CALL, RAISE = range(3)


def ismcts(seed: int, exploration: float, simulations: int) -> pyspiel.Bot:
    evaluator, policy = pyspiel.RandomRolloutEvaluator(1, seed), pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    return pyspiel.ISMCTSBot(seed, evaluator, exploration, simulations, -1, policy, False, True)


def hand_of_hearts(
    rules: Rules, deal: int, ours: set[int], kind: str, theirs: pyspiel.Bot, seconds: Counter[bool]
) -> float:
    """How many more points one of their seats takes than one of ours."""
    state = pyspiel.load_game("hearts(pass_cards=false)").new_initial_state()
    state.apply_action(0)
    ids = []
    for card in Random(deal).sample(range(52), 52):
        ids.append(state.action_to_string(card))
        state.apply_action(card)
    game, bot = rules.start(deal, [ids]), Bot(kind, deal)
    while not game.over:
        legal = {f"play {state.action_to_string(each)}": each for each in state.legal_actions()}
        is_ours, started = game.actor in ours, process_time()
        if len(legal) == 1:
            (move,) = legal
        else:
            move = str(bot.choose(game)) if is_ours else f"play {state.action_to_string(theirs.step(state))}"
        seconds[is_ours] += process_time() - started
        game.apply(move)
        state.apply_action(legal[move])
    return sum(-score if seat in ours else score for seat, score in enumerate(game.scores, 1)) / 2


def hearts(playouts: int, deals: int, exploration: float) -> bool:
    rules, kind = load("hearts", {"hands": 1, "passing": "none"}), f"search:{playouts}"
    simulations, leads, seconds = [playouts], [], Counter[bool]()
    for deal in range(deals + 1):
        taken, theirs = Counter[bool](), ismcts(deal, exploration, simulations[-1])
        lead = fmean(hand_of_hearts(rules, deal, ours, kind, theirs, taken) for ours in ({1, 3}, {2, 4}))
        if not deal:  # this one compiles the rules
            continue
        leads.append(lead)
        seconds.update(taken)
        affordable = seconds[True] / seconds[False] * fmean(simulations[-deal:])
        simulations.append(max(round(affordable), 2))
    margin = t_quantile(deals - 1) * stdev(leads) / sqrt(deals)
    click.echo(
        f"Hearts, {deals} deals played twice. {kind} took {seconds[True]:.1f} s, "
        f"and ISMCTS {seconds[False]:.1f} s with about {fmean(simulations):.0f} simulations a decision.\n"
        f"search is {fmean(leads):+.2f} ± {margin:.2f} points a hand ahead."
    )
    return fmean(leads) > margin


def our_leduc(rules: Rules, state: pyspiel.State) -> Game:
    dealt = [each.action for each in state.full_history() if each.player < 0]
    game = rules.start(0, [[LEDUC_CARDS[card] for card in dealt]])
    for each in state.full_history():
        if each.player >= 0:
            game.apply(next(move for move in game.legal() if their_number(move.name) == each.action))
    return game


def their_number(name: str) -> int:
    return {"fold": FOLD, "check": CALL, "call": CALL, "bet": RAISE, "raise": RAISE}[name]


def exploitability(moves: Callable[[pyspiel.State], list[int]]) -> float:
    """In chips a hand. `moves` is asked once for all the positions that differ only in suits."""
    leduc, policy, known = pyspiel.load_game("leduc_poker"), {}, {}
    waiting = [leduc.new_initial_state()]
    while waiting:
        state = waiting.pop()
        waiting += map(state.child, state.legal_actions())
        if (player := state.current_player()) >= 0:
            history = enumerate(state.full_history())
            seen = tuple(e.action // 2 if e.player < 0 else e.action for n, e in history if n != 1 - player)
            made = known[seen] = known.get(seen) or moves(state)
            policy[state.information_state_string()] = [
                (a, made.count(a) / len(made)) for a in state.legal_actions()
            ]
    return float(pyspiel.exploitability(leduc, pyspiel.TabularPolicy(policy)))


def leduc(playouts: int, seeds: int, exploration: float) -> bool:
    rules = load("leduc-poker")

    def searched(state: pyspiel.State) -> list[int]:
        game, first = our_leduc(rules, state), Random(str(state)).getrandbits(32)
        return [their_number(Bot(f"search:{playouts}", first + n).choose(game).name) for n in range(seeds)]

    bot = ismcts(1, exploration, playouts)
    ours, theirs = (
        exploitability(searched),
        exploitability(lambda state: [bot.step(state) for _ in range(seeds)]),
    )
    click.echo(
        f"Leduc, {playouts} playouts, {seeds} seeds. Exploitability: search {ours:.2f}, ISMCTS {theirs:.2f}."
    )
    return ours <= theirs


@click.command(help=__doc__.replace("\n\n", "\n\n\b\n", 1))
@click.argument("game", type=click.Choice(["hearts", "leduc"]))
@click.option("--playouts", default=200, type=click.IntRange(2), show_default=True)
@click.option("--size", type=click.IntRange(2), help="The deals, or the seeds. [default: 600, or 40]")
@click.option("--exploration", type=float, help="The constant of ISMCTS. [default: 10, or 8]")
@click.option("--quick", is_flag=True, help="Take under a minute.")
def main(game: str, playouts: int, size: int | None, exploration: float | None, quick: bool) -> None:
    if game == "hearts":
        sys.exit(not hearts(playouts, size or (100 if quick else 600), exploration or 10))
    sys.exit(not leduc(playouts, size or (20 if quick else 40), exploration or 8))


if __name__ == "__main__":
    main()
