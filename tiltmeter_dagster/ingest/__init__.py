"""Feeds, pages, Congress and users' files become records. Also, when we could not look."""
