"""Answers requests in JSON, for HTTP and JavaScript alike, with no web library and no thread."""
