"""Reads and alters the text of a GM's file, keeping its comments, layout and line ends."""

from rulewright.loading.yaml.emitter import as_lines, as_yaml

__all__ = ["as_lines", "as_yaml"]
