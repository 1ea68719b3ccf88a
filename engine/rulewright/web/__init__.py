"""The HTTP API and the workbench. They need the `web` extra, and use only the public API."""
