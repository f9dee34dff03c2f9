"""tiltmeter measures the political lean of news outlets. The public surface is in docs/reference.md."""

# Also the pipeline version in every ratings.json. The method has a version of its own, in core/versions.py.
__version__ = "0.10.0"
