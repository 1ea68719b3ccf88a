"""Exact numbers, units and dice."""
