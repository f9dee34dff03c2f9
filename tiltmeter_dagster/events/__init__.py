"""Events: what a reader would call one piece of news, and who ran it. None of it reaches a score."""
