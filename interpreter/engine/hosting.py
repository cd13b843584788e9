"""Running the native module where there is no wasmtime, as in a browser."""

from collections.abc import Callable

from ..errors import Unsuited
from ..native.host import Instance
from ..rules import Rules


def module_text(rules: Rules) -> str | None:
    """The text that a host will be given, or None if these rules cannot run natively."""
    from ..native.module import Module  # the first prompt does not wait for it

    try:
        return Module(rules.lowered).text
    except Unsuited:
        return None


def use_host(rules: Rules, host: Callable[[str], Instance]) -> None:
    """Before anything has run natively. If `host` raises Unsuited, the reference plays."""
    rules.host = host
