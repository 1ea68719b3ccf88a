"""Turns a game into JSON and back, by name, so that it outlasts edits to its rules."""
