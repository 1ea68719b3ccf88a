"""Finds the tables in a grid: their titles, headers and rows, and halves side by side."""
