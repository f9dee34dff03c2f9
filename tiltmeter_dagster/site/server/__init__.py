"""The read-only HTTP API over a home's releases."""
