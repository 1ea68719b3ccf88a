"""The `serve` command."""

import re
import socket
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import suppress

import click

import rulewright
from rulewright.cli import options
from rulewright.cli.options import Words
from rulewright.cli.output import say


@click.command("serve")
@click.argument("folder", type=click.Path(exists=True, file_okay=False), default=".")
@click.option("--port", type=click.IntRange(0, 65535), help="0 takes any free one.", default=8420)
@click.option("--no-browser", is_flag=True, help="Open no browser.")
@click.option("--api-only", is_flag=True, help="Serve no workbench.")
@click.option("--host", help="The address to listen on.", default="127.0.0.1")
@click.option(
    "--allow-host", "hosts", multiple=True, metavar="NAME", help="Another name that it goes by."
)
@click.option(
    "--allow-origin",
    "origins",
    multiple=True,
    metavar="ORIGIN",
    help="A site that may call the API.",
)
def command(
    folder: str,
    port: int,
    no_browser: bool,
    api_only: bool,
    host: str,
    hosts: Words,
    origins: Words,
) -> None:
    """Open the workbench in a browser, and serve the HTTP API."""
    allowed = [origin.rstrip("/").lower() for origin in origins]
    _refuse_unlike(r"\*|[a-z][\w+.-]*://[^/*\s]+", allowed, "--allow-origin", "https://example.com")
    _refuse_unlike(r"[\w.-]+", hosts, "--allow-host", "rules.example.com")
    try:
        import uvicorn

        from rulewright.web.server import application

        home = rulewright.Folder(folder)
        app = application(
            home,
            workbench=not api_only,
            bound=host,
            hosts=hosts,
            origins=allowed,
            stopping=lambda: server.should_exit,
        )
    except ModuleNotFoundError as error:
        raise options.missing_extra("`serve`", "web", error) from None
    config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=2)
    server: uvicorn.Server = uvicorn.Server(config)
    with _listening(host, port) as listener:
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        address = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}/"
        what = f"The API is at {address}api/v1/" if api_only else f"The workbench is at {address}"
        say(f"{what} (Ctrl-C stops it)", err=True)
        if not (api_only or no_browser):
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.run([listener])


def _refuse_unlike(pattern: str, values: Sequence[str], flag: str, example: str) -> None:
    """Any other would never match a request, and nothing would say why."""
    for value in values:
        if not re.fullmatch(pattern, value):
            raise click.BadParameter(f"Write it as in {example}, not {value!r}.", param_hint=flag)


def _listening(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, UnicodeError) as error:
        message = f"Nothing can listen on {host}, port {port}: {error.args[-1]}."
        raise rulewright.GivenError(
            "cannot-listen", message, None, "Try another `--port`."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
