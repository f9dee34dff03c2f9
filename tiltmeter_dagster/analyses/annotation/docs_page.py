"""Prints docs/annotation-accuracy.md from the recorded figures and the catalogue of patterns."""

from collections.abc import Iterator

from tiltmeter_dagster.analyses.annotation.standing import Figure, figures, meets_floor
from tiltmeter_dagster.analyses.annotation.wording.catalogue import CATALOGUE

TITLES = {
    "topic": "Topic",
    "frames": "Frames",
    "actors": "Actors",
    "people": "Joining names, titles and pronouns",
    "speakers": "Speakers",
    "patterns": "Loaded language",
    "places": "Places",
    "swapping": "With the parties' names swapped",
}
_OPENING = """# How accurate each reading is

`make benchmark` measures [the readings](annotations.md), `python benchmarks/annotation.py --record` saves the figures,
and `make docs` writes this page. A reading under its floor stays off readers' pages, and is marked experimental
elsewhere. Model-labelled means that a language model gave the labels, and no person checked them. An empty first cell
means the data above it. Published figures are mostly of models fine-tuned on the set itself, and are measured on other
rows of it."""


def page() -> str:
    lines = [_OPENING]
    for reading, title in TITLES.items():
        lines += ["", f"## {title}", "", *_table([each for each in figures() if each.reading == reading])]
        if reading == "patterns":
            lines += ["", *_patterns()]
    return "\n".join([*lines, ""])


def _table(own: list[Figure]) -> Iterator[str]:
    yield from ("| On | What | Figure | Sample | Floor | Note |", "|---|---|---|---|---|---|")
    for above, each in zip([None, *own], own, strict=False):
        data = "" if above and above.data == each.data else each.data
        floor = "" if each.floor is None else f"{each.floor:.2f}{'' if each.passes else ': **missed**'}"
        note = "Likewise." if above and each.note and above.note == each.note else each.note
        published = each.published and f" Published best: {each.published}"
        yield f"| {data} | {each.what} | {each.value:.3f} | {each.n:,} | {floor} | {note}{published} |"


def _patterns() -> Iterator[str]:
    for name, kind in CATALOGUE.items():
        if kind.detected:
            standing = "" if meets_floor("patterns", name) else " Experimental."
            yield f"- `{name}`, under `{kind.heading}`: {kind.definition}{standing}"


if __name__ == "__main__":
    print(page(), end="")
