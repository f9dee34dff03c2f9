"""Deleting what can be made again. The corpus, checkpoints, history and releases are never touched."""

import shutil
from datetime import datetime, timedelta

from filelock import FileLock

from tiltmeter_dagster.core.home import Home

_ABANDONED_AFTER = timedelta(days=1)


def kept_since(home: Home, now: datetime) -> datetime:
    """The schedules would score a window again if they forgot it within `catch_up_days`."""
    return now - timedelta(days=max(home.settings.keep_drafts_days, home.settings.catch_up_days + 1))


def prune_drafts(home: Home, now: datetime) -> int:
    """Also deletes what the cache has not used for as long, and what a killed run left. Counts the drafts."""
    cutoffs = {
        home.drafts: kept_since(home, now),
        home.all_artifacts: kept_since(home, now),
        home.staging: now - _ABANDONED_AFTER,
    }
    with FileLock(home.staging / "drafts.lock"):
        old = [
            folder
            for parent, cutoff in cutoffs.items()
            for folder in parent.glob("*")
            if folder.is_dir() and not folder.is_symlink() and folder.stat().st_mtime < cutoff.timestamp()
        ]
        for folder in old:
            shutil.rmtree(folder)
    for cached in home.step_cache.glob("*"):
        if cached.stat().st_mtime < kept_since(home, now).timestamp():
            cached.unlink(missing_ok=True)
    for name in ("speeches", "explain"):  # the caches of versions before 0.5.0
        shutil.rmtree(home.step_cache.with_name(name), ignore_errors=True)
    return sum(folder.parent == home.drafts for folder in old)
