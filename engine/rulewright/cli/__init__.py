"""The command line: a thin layer over the API, with a file for each group of commands."""
