"""Checks each kind of definition, and fills in the model."""
