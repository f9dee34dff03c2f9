"""The score: phrase weights, signals, their combination and its intervals. It does no I/O."""
