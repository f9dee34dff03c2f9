"""corpus.sqlite: every collected record, under a custody chain (D11)."""
