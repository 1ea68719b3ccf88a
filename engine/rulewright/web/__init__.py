"""The HTTP API and the workbench. They need the `web` extra, and import only the API."""
