"""The rules in a player's words, as one HTML or Markdown file."""
