"""The web client as a resource."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import dagster as dg

from tiltmeter_dagster.core.configuration.settings import Settings
from tiltmeter_dagster.ingest.collect.web import WebClient


class Web(dg.ConfigurableResource["Web"]):
    """Fetches feeds and pages within the limits of the home's settings.yaml."""

    allow_private: bool = False

    @contextmanager
    def client(self, settings: Settings) -> Iterator[WebClient]:
        with closing(WebClient(settings, allow_private=self.allow_private)) as client:
            yield client
