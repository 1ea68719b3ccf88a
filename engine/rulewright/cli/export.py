"""The `export` command."""

import click

import rulewright
from rulewright.api.writing import write_new_file
from rulewright.cli import options
from rulewright.cli.options import Words
from rulewright.cli.output import say, say_diagnostics


@click.command("export")
@options.rules
@click.argument("table")
@click.option("--out", metavar="FILE.csv", help="Write a new file, in place of standard output.")
@options.house
def command(rules: str, table: str, out: str | None, house: Words) -> None:
    """Write a table as CSV, to edit in a spreadsheet and import again."""
    if out is not None and out.lower().endswith((".xlsx", ".xls", ".ods")):
        raise click.BadParameter("This writes CSV, so end the name in `.csv`.", param_hint="--out")
    exported = rulewright.export_table(rulewright.load(rules, *house), table)
    say_diagnostics(exported.warnings)
    if out is None:
        click.echo(exported.text, nl=False)
    else:
        # Without the byte order mark, Excel misreads `°C`.
        write_new_file(out, f"\ufeff{exported.text}")
        say(f"Wrote {out}.")
