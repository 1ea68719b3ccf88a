"""Reads YAML into nodes that keep their positions."""
