"""The House rules view."""
