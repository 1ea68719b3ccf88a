"""The GM's workbench: pages in the browser, made from the rules' own definitions."""

import os

from fastapi import FastAPI

from rulewright import Folder


def mount(app: FastAPI, folder: Folder) -> None:
    """Serve the pages from `app`. NiceGUI allows this once in a process."""
    # Nothing is stored through NiceGUI, but on import it looks for its storage, wherever that is.
    os.environ["NICEGUI_STORAGE_PATH"] = str(folder.path / ".nicegui")
    os.environ.pop("NICEGUI_REDIS_URL", None)
    from rulewright.web.workbench.routing import serve

    serve(app, folder)
