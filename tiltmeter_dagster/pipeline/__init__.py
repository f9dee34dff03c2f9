"""The step graph, from the corpus to a window's ratings, and what walks it."""
