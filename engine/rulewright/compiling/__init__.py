"""Compiles the checked model to Python functions, built as `ast` nodes."""
