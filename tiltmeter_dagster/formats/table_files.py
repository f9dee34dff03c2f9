"""tables/ in a release. They are stored, not only recomputable, so that every later version can read them."""

import csv
import io
from collections.abc import Iterator, Mapping
from pathlib import Path

import pandas as pd

from tiltmeter_dagster.core import spreadsheet
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.notices import NOTICE
from tiltmeter_dagster.pipeline.tables import column_type, typed

TABLES = "tables"
_NOTICE_COLUMN = "notice"  # filled in the first row only


def rows_of(frame: pd.DataFrame) -> Iterator[dict[str, object]]:
    """Plain Python values, with None for a gap."""
    cells = frame.astype(object).where(frame.notna(), None)
    return (dict(zip(frame.columns, row, strict=True)) for row in cells.itertuples(index=False, name=None))


def table_files(tables: Mapping[str, pd.DataFrame]) -> dict[str, bytes]:
    files = {}
    for name, frame in tables.items():
        rows = (row | {_NOTICE_COLUMN: None if number else NOTICE} for number, row in enumerate(rows_of(frame)))
        files[f"{TABLES}/{name}.csv"] = spreadsheet.csv_bytes([*frame.columns, _NOTICE_COLUMN], rows)
    return files


def column_types(name: str, content: bytes) -> dict[str, str]:
    header = next(csv.reader([content.partition(b"\r\n")[0].decode("utf-8-sig")]))
    return {column: "string" if column == _NOTICE_COLUMN else column_type(name, column) for column in header}


def read_table(release: Path, name: str) -> pd.DataFrame:
    path = release / TABLES / f"{name}.csv"
    try:
        types = column_types(name, content := path.read_bytes())
        text = [column for column, kind in types.items() if kind == "string"]
        gaps = {column: [""] for column in types if column not in text}
        frame = pd.read_csv(io.BytesIO(content), dtype=dict.fromkeys(text, str), keep_default_na=False, na_values=gaps)
        frame[text] = frame[text].map(spreadsheet.unescape)
        return typed(name, frame.drop(columns=_NOTICE_COLUMN))
    except FileNotFoundError:
        raise TiltmeterError(f"{path} is missing. Releases hold this table from version 0.2.0 on.") from None
    except (KeyError, StopIteration, TypeError, ValueError) as error:
        raise TiltmeterError(f"{path} is damaged: {error}") from error
