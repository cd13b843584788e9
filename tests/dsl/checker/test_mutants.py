"""A sample of the misspellings that benchmarks/mutants.py tries in full."""

import random

from cardwright.dsl.reader.files import shipped_names
from tests.dsl.checker.misspelling import outcome, uses


def test_a_misspelt_name_is_refused_at_its_line_and_mostly_guessed(tmp_path):
    everything = [use for game in shipped_names() for use in uses(game)]
    assert len(everything) > 4000
    outcomes = [outcome(use, tmp_path) for use in random.Random(4).sample(everything, 50)]
    assert [str(each) for each in outcomes if not each.at_the_line] == []
    # A slip in a card's id is often as near to a dozen others. The full run holds all names together to 90%.
    guessed = [each.is_suggested for each in outcomes if len(each.use.span.written) > 3]
    assert sum(guessed) >= 0.9 * len(guessed) > 15
