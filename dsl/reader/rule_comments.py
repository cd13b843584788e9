"""Ends a rule's comment where its line ends, though YAML has joined that line to the next."""

import re
from bisect import bisect_left

from ..base.source import Text

_STRING_OR_COMMENT = re.compile(r""""[^"\n]*"|'[^'\n]*'|#""")


def without_folded_comments(text: Text) -> Text:
    """They are taken out, so that the rule still means the same when it is written out on one line."""
    if "#" not in text.value and "＃" not in text.value:
        return text
    rule = text.normalised()
    value, offsets = rule.value, rule.offsets
    kept: list[int] = []
    done = at = 0
    while found := _STRING_OR_COMMENT.search(value, at):
        at = found.end()
        if found[0] != "#":
            continue
        line = rule.source.line_span(rule.span_of(*found.span()).line)
        next_line = bisect_left(offsets, line.end + 1, at, len(value))
        if (newline := value.find("\n", at, next_line)) >= 0:
            at = newline
            continue
        if next_line < len(value):
            kept += range(done, found.start())
            done = next_line - value[next_line - 1].isspace()
        at = next_line
    if not done:
        return text
    kept += range(done, len(value))
    return Text("".join(value[n] for n in kept), rule.source, (*(offsets[n] for n in kept), offsets[-1]))
