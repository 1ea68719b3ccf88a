"""Reads the values and commands that come from outside: a scenario, a command line or an app."""
