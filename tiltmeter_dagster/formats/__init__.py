"""The published documents: their types, and how they are written and read."""
