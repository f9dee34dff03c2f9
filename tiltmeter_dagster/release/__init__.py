"""Writing drafts, releasing what passes the gate, and verifying a release."""
