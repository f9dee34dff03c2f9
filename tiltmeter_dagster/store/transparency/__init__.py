"""Letting outsiders hold the corpus to its past: a Merkle tree, signed checkpoints of it, and proofs."""
