"""Tables as other programs save them."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

import pyarrow as pa
import pyarrow.parquet as pq

from tiltmeter_dagster.ingest.importing.formats import raw_rows

KEYS = ["url", "link", "title", "text"]


def saved(folder, content):
    (path := folder / "data").write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def read(folder, content):
    return [row.cells for row in raw_rows(saved(folder, content), KEYS)]


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, each in files.items():
            archive.writestr(name, each)
    return content.getvalue()


def parquet(table, **options):
    pq.write_table(table, content := io.BytesIO(), compression="zstd", **options)
    return content.getvalue()


def arrow(table, new=pa.ipc.new_file):
    with new(content := io.BytesIO(), table.schema, options=pa.ipc.IpcWriteOptions(compression="zstd")) as writer:
        writer.write_table(table)
    return content.getvalue()
