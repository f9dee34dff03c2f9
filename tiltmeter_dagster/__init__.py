"""tiltmeter measures the political lean of news outlets. The public surface is in docs/reference.md."""

# Also the pipeline version in every ratings.json, and the code version of every asset.
__version__ = "0.4.0"
