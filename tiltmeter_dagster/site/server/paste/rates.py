"""How often the public may paste. The counts are in memory only."""

import ipaddress
import math
import time

from fastapi import Request
from limits import RateLimitItem, RateLimitItemPerDay, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from tiltmeter_dagster.site.rendering import counted
from tiltmeter_dagster.site.server.paste.forms import Refused

IN_ALL_A_MINUTE, EACH_A_MINUTE, LINKS_A_DAY = 30, 10, 10
BUSY = "Many texts are being checked just now."


def client_of(request: Request) -> str:
    """No header is read here: uvicorn takes the address from a proxy, and only from one that it trusts."""
    try:
        address = ipaddress.ip_address(request.client.host if request.client else "")
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv6Address):  # one subscriber has a whole /64
        return str(address.ipv4_mapped or int(address) >> 64)
    return str(address)


def too_many(why: str, seconds: float) -> Refused:
    seconds = max(math.ceil(seconds), 1)
    wait = counted(math.ceil(seconds / 60), "minute") if seconds <= 3600 else counted(math.ceil(seconds / 3600), "hour")
    return Refused(429, f"{why} Try again in {wait}.", {"Retry-After": str(seconds)})


class Rates:
    def __init__(self) -> None:
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    def count_paste(self, client: str, per_hour: int) -> None:
        self._count(
            (RateLimitItemPerHour(per_hour), client, f"You can check {counted(per_hour, 'text')} an hour."),
            (RateLimitItemPerMinute(EACH_A_MINUTE), client, f"You can check {EACH_A_MINUTE} texts a minute."),
            (RateLimitItemPerMinute(IN_ALL_A_MINUTE), "everyone", BUSY),
        )

    def count_link(self, client: str) -> None:
        self._count((RateLimitItemPerDay(LINKS_A_DAY), client, f"You can make {LINKS_A_DAY} links a day."))

    def _count(self, *limits: tuple[RateLimitItem, str, str]) -> None:
        """What one limit refuses counts toward none, so that one client cannot use up everyone's share."""
        for limit, key, why in limits:
            if not self._limiter.test(limit, key):
                raise too_many(why, self._limiter.get_window_stats(limit, key).reset_time - time.time())
        for limit, key, _ in limits:
            self._limiter.hit(limit, key)
