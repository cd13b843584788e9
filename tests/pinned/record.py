"""Makes the records that are missing. It never makes one again.

From the project's folder, with a Python in which release 93617ce is installed:

    python -m tests.pinned.record TOPIC...

A topic is the part of a test's file name after `test_`.
"""

import json
import sys
from importlib import import_module
from importlib.util import find_spec

from tests.pinned.pinning import RECORDS, plain


def main(topics):
    # The version number does not tell the release from the commits after it, but its layout does.
    if not find_spec("cardwright.dsl.reading"):
        sys.exit("Records come from release 93617ce, and this Python has another Cardwright.")
    for topic in topics:
        path = RECORDS / f"{topic}.json"
        if path.exists():
            sys.exit(f"{path} is released, and is never made again.")
        entries = import_module(f"tests.pinned.test_{topic}").record()
        lines = [f"{_compact(key)}: {_compact(value)}" for key, value in entries]
        path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8", newline="\n")


def _compact(value):
    rounded = json.loads(json.dumps(plain(value)), parse_float=lambda text: float(f"{float(text):.10g}"))
    return json.dumps(rounded, ensure_ascii=False, separators=(",", ":"))


if __name__ == "__main__":
    main(sys.argv[1:])
