"""The `serve` command."""

import re
import socket
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

import rulewright
from rulewright.cli import options
from rulewright.cli.output import say


def serve(
    folder: Annotated[
        Path,
        typer.Argument(
            metavar="[FOLDER]", exists=True, file_okay=False, help="Your rules and games."
        ),
    ] = Path(),
    port: Annotated[
        int, typer.Option("--port", min=0, max=65535, help="0 takes any free one.")
    ] = 8420,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
    api_only: Annotated[bool, typer.Option("--api-only", help="Serve no workbench.")] = False,
    host: Annotated[str, typer.Option("--host", help="The address to listen on.")] = "127.0.0.1",
    hosts: Annotated[
        list[str] | None,
        typer.Option("--allow-host", metavar="NAME", help="Another name that it goes by."),
    ] = None,
    origins: Annotated[
        list[str] | None,
        typer.Option("--allow-origin", metavar="ORIGIN", help="A site that may call the API."),
    ] = None,
) -> None:
    """Open the workbench in a browser, and serve the HTTP API."""
    allowed = [origin.rstrip("/").lower() for origin in origins or []]
    _refuse_unlike(r"\*|[a-z][\w+.-]*://[^/*\s]+", allowed, "--allow-origin", "https://example.com")
    _refuse_unlike(r"[\w.-]+", hosts or [], "--allow-host", "rules.example.com")
    try:
        import uvicorn

        from rulewright.web.server import application

        home = rulewright.Folder(folder)
        app = application(
            home,
            workbench=not api_only,
            bound=host,
            hosts=hosts or [],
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


def _refuse_unlike(pattern: str, values: list[str], flag: str, example: str) -> None:
    """Any other would never match a request, and nothing would say why."""
    for value in values:
        if not re.fullmatch(pattern, value):
            raise typer.BadParameter(f"Write it as in {example}, not {value!r}.", param_hint=flag)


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
