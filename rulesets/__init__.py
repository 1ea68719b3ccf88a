"""The bundled rulesets and scenarios, shipped as package data."""
