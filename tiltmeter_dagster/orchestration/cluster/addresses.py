"""Where a cluster's three services are. They come from the environment, so that no password is in a file or in `ps`."""

import os
import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import SplitResult, unquote, urlsplit

from tiltmeter_dagster.core.errors import UsageError

BROKER, DATABASE, STORE = "TILTMETER_BROKER", "TILTMETER_DATABASE", "TILTMETER_STORE"

_FORMS = {
    BROKER: (r"rediss?://[^/]+(/.*)?", "redis://:PASSWORD@HOST:6379/0"),
    DATABASE: (r"postgresql://[^/]+/.+", "postgresql://USER:PASSWORD@HOST:5432/DATABASE"),
    STORE: (r"(file://)?/.+|s3://[^/@:?]+(/[^?]*)?", "/SHARED/FOLDER or s3://BUCKET/PREFIX, with no credentials in it"),
}


@dataclass(frozen=True)
class Addresses:
    broker: str = field(repr=False)
    database: str = field(repr=False)
    store: str

    @classmethod
    def from_environment(cls) -> Self:
        """A complaint never repeats the value, which may hold a password."""
        wrong = [f"Set {name} to {example}." for name, (_, example) in _FORMS.items() if not _is_well_formed(name)]
        if wrong:
            raise UsageError("\n".join(wrong))
        return cls(os.environ[BROKER], os.environ[DATABASE], os.environ[STORE])

    def without_passwords(self, text: str) -> str:
        for url in (self.broker, self.database):
            if password := urlsplit(url).password:
                text = text.replace(password, "***").replace(unquote(password), "***")
        return text


def _is_well_formed(name: str) -> bool:
    value = os.environ.get(name, "")
    try:
        parts: SplitResult = urlsplit(value)
        return parts.port != 0 and re.fullmatch(_FORMS[name][0], value) is not None
    except ValueError:
        return False
