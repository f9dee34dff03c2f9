"""Python's cycle collector, tuned for a process that holds millions of objects and makes few cycles."""

import atexit
import gc

_NEW_OBJECTS_PER_ROUND = 50_000


def collect_garbage_seldom() -> None:
    """By default it walks the loaded libraries again and again, and once more at exit: three seconds of a `score`."""
    gc.set_threshold(_NEW_OBJECTS_PER_ROUND)
    atexit.register(gc.freeze)
