"""Telling "published nothing" from "we could not look", from the stored outcome of every poll."""
