"""The Odds view."""
