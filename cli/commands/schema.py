"""`cardwright schema`."""

from pathlib import Path

import click

from ...dsl.reader.schema import schema_text
from ..destination import deliver, output_option


@click.command()
@output_option
def schema(output: Path | None) -> None:
    """Print the JSON Schema of a ruleset, for editors."""
    deliver(schema_text(), output)
