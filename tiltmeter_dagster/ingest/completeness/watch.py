"""How well a window was watched, in the form that scoring uses and a manifest publishes."""

from collections.abc import Sequence

from tiltmeter_dagster.core.manifest import OutletWatch, Unseen, Watch
from tiltmeter_dagster.core.window import Window, timestamp
from tiltmeter_dagster.ingest.completeness.spells import Spell, seen_stretches, span, spells_in, total
from tiltmeter_dagster.store.corpus.store import Corpus


def watch_of(corpus: Corpus, outlets: Sequence[str], window: Window) -> Watch:
    start, end = span(window)
    spells = {outlet: found for outlet, found in sorted(spells_in(corpus, window).items()) if outlet in outlets}
    seen = {outlet: seen_stretches(found, start, end) for outlet, found in spells.items()}
    # Measured against the panel, a collector that was off, or only just started, singles out no outlet.
    watched = total((stretch for stretches in seen.values() for stretch in stretches), start, end)
    if not watched:
        return Watch(None, {})
    return Watch(
        round(watched / (end - start), 4),
        {
            outlet: OutletWatch(round(1 - total(seen[outlet], start, end) / watched, 4), _lost(found))
            for outlet, found in spells.items()
        },
    )


def _lost(spells: list[Spell]) -> list[Unseen]:
    return [Unseen(timestamp(spell.start), timestamp(spell.end), spell.cause) for spell in spells if spell.lost]
