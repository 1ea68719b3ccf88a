"""Exact numbers, units, dice, places in files, diagnostics and limits."""
