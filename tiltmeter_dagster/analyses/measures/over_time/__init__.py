"""What the series measures share: topics, the days on which we could see each outlet, and their statistics."""
