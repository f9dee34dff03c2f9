"""What is shown around the score: the coverage measures and `explain`. Never an input to it."""
