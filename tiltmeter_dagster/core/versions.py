"""The versions of tiltmeter that were released. A new one needs a line here, or `verify` refuses its releases."""

# The format of the releases that each one writes.
RELEASE_FORMATS = {"0.1.0": 1, "0.2.0": 2, "0.3.0": 2, "0.4.0": 2}

_COMPUTES_LIKE = {"0.4.0": "0.3.0"}


def method_version(version: str) -> str:
    """Equal for versions that compute the same scores, measures and pages from the same inputs."""
    return _COMPUTES_LIKE.get(version, version)
