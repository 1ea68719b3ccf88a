"""The command line: a thin layer over the API, with a module for each command."""
