"""A researcher's own question: `lean` on any file, scales to carry about, and bundles to cite. None is gated."""
