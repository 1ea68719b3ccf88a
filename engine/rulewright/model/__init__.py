"""The checked rules as plain data, and what their operations compute. It parses nothing."""
