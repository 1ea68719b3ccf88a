"""Analyses of a finished model, most of which give warnings."""
