"""Sentence vectors: the pinned model, and a cache keyed by passage and model."""
