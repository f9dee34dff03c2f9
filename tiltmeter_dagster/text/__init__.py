"""From an article or a speech to what is measured: the blind read, phrases, vectors and stories."""
