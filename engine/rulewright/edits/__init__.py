"""Reads and alters the text of a GM's file, keeping its comments, layout and line ends."""

from rulewright.loading.yaml.emitter import as_yaml as as_yaml
