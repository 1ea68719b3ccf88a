"""The `import` command."""

import sys
from typing import Any

import click

import rulewright
from rulewright.api.text import counted
from rulewright.api.writing import house_rule_path, write_new_file
from rulewright.cli.options import Words
from rulewright.cli.output import say, say_diagnostics


@click.command("import")
@click.argument("files", nargs=-1, metavar="FILE...")
@click.option("--out", metavar="FILE.yaml", help="Write a new file, in place of standard output.")
@click.option("--name", help="What to call the table, where there is one.")
@click.option("--into", metavar="HOUSE.yaml", help="Add and update rows through this house rule.")
@click.option("--table", help="With --into, the table that takes the rows.")
@click.option("--roll", metavar="DICE", help="The die to roll, as in 2d6.")
@click.option("--weights", is_flag=True, help="Read the first column as weights.")
@click.option("--roll-dice", is_flag=True, help='Roll plain dice too, as in "2d6 wolves".')
@click.option(
    "--kind",
    type=click.Choice(["rolled", "named", "list"], case_sensitive=False),
    help="Whether the first column holds rolls, names, or results that are equally likely.",
)
@click.option(
    "--decimal",
    type=click.Choice(["point", "comma"], case_sensitive=False),
    help="The decimal sign, which settles what 1,500 is.",
)
@click.option("--header/--no-header", default=None, help="Whether the first row names the columns.")
@click.option("--separator", metavar="SIGN", help="What parts the cells: a character, tab or none.")
@click.option("--only", multiple=True, metavar="NAME", help="Import only this table. Repeatable.")
@click.option("--skip", multiple=True, metavar="NAME", help="Leave this table out. Repeatable.")
def command(
    files: Words, out: str | None, into: str | None, table: str | None, **reading: Any
) -> None:
    """Make rules of tables in CSV, .xlsx, Markdown, Foundry or text files.

    FILE may be `-`, or left out, for standard input.
    """
    if not files and sys.stdin.isatty():
        raise click.UsageError("Name a file to import, or pipe a table in.")
    if (into is None) != (table is None):
        raise click.UsageError("`--into` and `--table` go together. `--name` names a new table.")
    sources = [sys.stdin.buffer if file == "-" else file for file in files or ["-"]]
    options = rulewright.ImportOptions(**reading)
    if into is not None and table is not None:
        if out or options.name or sources[1:]:
            raise click.UsageError("`--into` takes one FILE, and neither `--out` nor `--name`.")
        rows = rulewright.import_rows(sources[0], into, table, options=options)
        say_diagnostics(rows.warnings)
        _say_rows(rows, into)
        return
    path = None if out is None else house_rule_path(out)
    if out is not None and path is None:
        raise click.BadParameter("Give the file a name.", param_hint="--out")
    imported = rulewright.import_tables(*sources, options=options)
    say_diagnostics(imported.warnings)
    if path is None:
        click.echo(imported.text, nl=False)
    else:
        write_new_file(str(path), imported.text)
        say(f"Wrote {counted(len(imported.tables), 'table')} to {path}: {_some(imported.tables)}.")


def _say_rows(rows: rulewright.ImportedRows, file: str) -> None:
    done = {"Added": rows.added, "Updated": rows.updated, "Removed": rows.removed}
    for verb, names in done.items():
        if names:
            say(f"{verb} in {file}: {_some(names)}.")
    if not any(done.values()):
        say(f"The table has all of this already, so {file} is as it was.")


def _some(names: Words, most: int = 10) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")
