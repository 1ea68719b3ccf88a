"""The manual. Only `errors.md` is installed, for the descriptions in SARIF."""
