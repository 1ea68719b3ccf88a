"""Applies a house rule's `remove`, `add` and `change` to its bases."""
