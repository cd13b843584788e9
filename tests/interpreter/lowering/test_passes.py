"""Each file in lowered/ is a small ruleset, and ends in a comment that holds its IR."""

from pathlib import Path

import pytest

from cardwright.interpreter import load
from cardwright.interpreter.lowering.printing import printed

MARK = "\n# It lowers to:\n"


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).with_name("lowered").glob("*.yaml")), ids=lambda path: path.stem
)
def test_a_ruleset_lowers_as_its_comment_says(path):
    expected = path.read_text(encoding="utf-8").partition(MARK)[2]
    assert printed(load(path).lowered).splitlines() == [
        line.removeprefix("# ") for line in expected.splitlines()
    ]
