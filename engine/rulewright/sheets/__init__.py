"""Brings in the tables that a GM keeps elsewhere, and writes a table for a spreadsheet."""
