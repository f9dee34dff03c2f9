"""`explain`: the party phrases, sources and politicians in one text."""
