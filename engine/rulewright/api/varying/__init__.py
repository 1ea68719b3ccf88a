"""Odds at points, where a point is a set of changes to the given values or to the rules."""
