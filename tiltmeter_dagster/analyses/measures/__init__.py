"""Coverage measures: answers from counting and quoting alone. None is ever an input to a score."""
