"""Dagster resources: the home, the clock, the web, and a run's window."""
