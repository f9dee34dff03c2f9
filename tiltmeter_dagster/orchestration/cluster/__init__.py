"""A backfill on several machines: what travels between the home and the workers. See docs/maintenance.md."""
