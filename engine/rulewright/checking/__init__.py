"""From a book of text to a model: names resolved, types and units known, order fixed."""
