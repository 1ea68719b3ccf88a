"""Turns a formula's text into a syntax tree with places."""

import lark

if lark.__version__.startswith("0."):
    raise ImportError(
        f"Rulewright needs Lark 1, and the old `lark-parser` {lark.__version__} has been installed "
        "over it, as the `d20` package does. Run `pip uninstall -y lark-parser` and "
        "`pip install --force-reinstall lark`, or give Rulewright an environment of its own."
    )
