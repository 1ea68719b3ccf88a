"""The `lsp` command."""

import click

from rulewright.cli import options


@click.command("lsp")
@click.option("--stdio", is_flag=True, expose_value=False, help="Changes nothing. Editors pass it.")
def command() -> None:
    """Be an editor's language server, on standard input and output."""
    try:
        from rulewright.lsp.server import serve
    except ModuleNotFoundError as error:
        raise options.missing_extra("`lsp`", "lsp", error) from None
    serve()
