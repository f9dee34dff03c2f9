"""Reading speeches into the cache in a second process, on the core that is idle until embedding begins."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from subprocess import DEVNULL, Popen

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import evaluate
from tiltmeter_dagster.store.corpus.queries import speech_span
from tiltmeter_dagster.store.corpus.store import open_corpus

_FEWEST_SPEECHES = 5000  # fewer are read before a process has started


@contextmanager
def speeches_read_ahead(home: Home, window: Window) -> Iterator[None]:
    """The step itself reads whatever is left, and reports any error."""
    with open_corpus(home.corpus_file) as corpus:
        stored = speech_span(corpus, home.method.anchor.corpus)["count"]
    with ExitStack() as stack:
        if stored >= _FEWEST_SPEECHES:
            command = [sys.executable, "-P", "-m", __name__, str(home.root), window.snapshot_id]
            stack.callback(stack.enter_context(Popen(command, stdout=DEVNULL, stderr=DEVNULL)).kill)
        yield


if __name__ == "__main__":
    evaluate(Home(Path(sys.argv[1])), Window.from_snapshot_id(sys.argv[2]))[steps.speech_phrases]
