"""The `compare` command, which is `odds` for two sets of rules."""

import click

from rulewright.cli import odds

command = click.Command(
    "compare",
    help="Give those odds without and with the --house rules.",
    params=odds.command.params,
    callback=odds.command.callback,
)
