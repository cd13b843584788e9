"""`cardwright lsp`."""

import logging
import sys

import click

from ...playtest.extras import MissingExtra, needing


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # some editors always pass it
def lsp() -> None:
    """Help an editor with rulesets, as a language server.

    The editor starts this itself, and speaks to it on standard input and output.
    """
    try:
        with needing("editor", "The language server"):
            from ...editor.server import server
    except MissingExtra as error:
        raise click.ClickException(str(error)) from None
    # pygls logs each refusal with a traceback, though the editor has been told the reason.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:  # pygls closes what it is given
        server.start_io(stdout=output)
