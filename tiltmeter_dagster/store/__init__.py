"""The corpus with its custody and proofs, the cache, and the list of drafts and releases."""
