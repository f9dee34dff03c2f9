"""Windows, hashes, errors, settings and the home: what every layer uses."""
