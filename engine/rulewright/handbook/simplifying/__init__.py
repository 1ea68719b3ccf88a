"""Rewrites formulas, tree to tree, into the plainest form that means the same. No words here."""
