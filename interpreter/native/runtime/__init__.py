"""What native code calls. It is Python that is never run: `translator.py` turns it into WebAssembly.

- A value is one 64-bit word (see `core.py`), or a float where it is annotated so. Whole numbers wrap round,
  `//` and `%` round towards zero, and a test is true unless it is 0: so ask `len(items)` and `x is None`.
- There are `if`, `while`, `for` over a range or a list, assignments, `return`, and `raise Trap`.
- Constants of a module, facts of `GAME`, keyword-only parameters and the counter of an `unrolled` loop are
  known while translating. What depends only on them is worked out then. A tuple is a list in memory.
- A function is translated once for each value of its keyword-only parameters, and only if it is used.
"""
