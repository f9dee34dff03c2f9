"""The pages on how the news is written: topics, people and places."""
