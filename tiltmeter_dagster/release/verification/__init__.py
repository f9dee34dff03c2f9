"""What an auditor does with a release: verify it, fetch its articles again, compare it and trace a score."""
