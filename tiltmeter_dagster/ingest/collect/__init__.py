"""Feeds, pages and Congress become records. Nothing here measures anything."""

import warnings

# trafilatura probes for SOCKS support when it is imported. We never use its downloader.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")
