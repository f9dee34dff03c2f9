"""Setting bad rows aside in a file that can be corrected and imported."""

import csv
import io
from pathlib import Path

from tiltmeter_dagster.core import spreadsheet
from tiltmeter_dagster.ingest.importing.formats import RawRow

_PROBLEMS_KEPT = 5


class Rejects:
    """Writes nothing without a folder, as for a dry run."""

    def __init__(self, folder: Path | None) -> None:
        self.count = 0
        self.first_problems: list[str] = []
        self.files: dict[Path, Path] = {}
        self._folder = folder

    def add(self, source: Path, row: RawRow, problem: str) -> None:
        self.count += 1
        if self.count <= _PROBLEMS_KEPT:
            self.first_problems.append(f"{source}: {row.place}: {problem}")
        if self._folder is None:
            return
        if first := source not in self.files:
            self.files[source] = _unused(self._folder, source.name.split(".")[0], "csv" if row.as_table else "jsonl")
        text = io.StringIO()
        if row.as_table:
            header, cells = row.as_table
            rows = [["import_problem", *header]] * first + [[f"{row.place}: {problem}", *cells]]
            text.write("\ufeff" * first)
            csv.writer(text).writerows(map(spreadsheet.escape, each) for each in rows)
        else:
            text.write(f"{row.as_json}\n")
        with self.files[source].open("a", encoding="utf-8", newline="") as file:
            file.write(text.getvalue())


def _unused(folder: Path, stem: str, suffix: str) -> Path:
    folder.mkdir(exist_ok=True)
    number = 1
    while (path := folder / f"{stem}.rejected-{number}.{suffix}").exists():
        number += 1
    return path
