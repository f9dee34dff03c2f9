"""Rebuilding a home as it stood at a release. Speeches and members go on arriving, and would change its hashes."""

from pathlib import Path

from tiltmeter_dagster.core.configuration.yaml_files import replace_yaml
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.references import References
from tiltmeter_dagster.store.corpus.audit import audit
from tiltmeter_dagster.store.corpus.custody import Head
from tiltmeter_dagster.store.corpus.store import copy_up_to, open_corpus
from tiltmeter_dagster.store.listing import named


def rewind_to(home: Home, name: str, folder: Path) -> Head:
    release = named(home, name)
    if not release.released:
        raise TiltmeterError(f"There is no release {name} in {home.releases}.")
    if folder.exists() and any(folder.iterdir()):
        raise TiltmeterError(f"{folder} is not empty. Name a new folder.")
    try:
        about, verdict = release.document("release"), release.document("validation")
        # The settings are copied unread: they are for the version that made the release, which may not be this one.
        head, panel, method = Head(**about["custody"]), dict(about["panel"]), dict(about["method"])
        references = References(ratings=[value for rater in verdict["raters"] for value in rater["values"]])
    except (KeyError, TypeError, ValueError) as error:
        raise TiltmeterError(f"{release.folder} is damaged: {error}") from error

    then = Home.at(folder)
    replace_yaml(then.panel_file, panel)
    replace_yaml(then.method_file, method)
    replace_yaml(then.references_file, references)
    with open_corpus(home.corpus_file) as corpus:
        copy_up_to(corpus, head.entries, then.corpus_file)
    with open_corpus(then.corpus_file) as corpus:
        result = audit(corpus)
    if result.findings or result.head != head:
        cause = result.findings[0] if result.findings else "its chain does not pass through the release's head"
        raise TiltmeterError(f"{home.corpus_file} is not the corpus that {name} was made from: {cause}.")
    return head
