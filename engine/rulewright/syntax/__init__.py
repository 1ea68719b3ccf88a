"""From a formula's text to a syntax tree with places."""
