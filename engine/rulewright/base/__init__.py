"""Positions in files, diagnostics, errors, limits and names: what every other package uses."""
