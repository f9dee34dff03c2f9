"""Naming a file that cannot be read by its first bytes, and saying how to get a table out of it."""

import re
from typing import NamedTuple

OPENING_BYTES = 2048


class Kind(NamedTuple):
    name: str
    advice: str = "export the articles as CSV"


_UNPACK = "unpack it and give the files inside"
_NO_TABLE = "it holds no table: put each article in a row of a CSV or xlsx file"
_SIGNATURES = {
    rb"SQLite format 3\0": Kind(
        "a SQLite database", 'export a table: sqlite3 -header -csv FILE "SELECT * FROM TABLE" > articles.csv'
    ),
    rb".{8}DUCK[^ -~]": Kind("a DuckDB database", "export a table: COPY TABLE TO 'articles.parquet'"),
    rb"\0\x01\0\0Standard (Jet|ACE) DB": Kind("an Access database"),
    rb"%PDF-": Kind("a PDF", _NO_TABLE),
    rb"\{\\rtf": Kind("rich text (RTF)", _NO_TABLE),
    rb"\xd0\xcf\x11\xe0": Kind(
        "an old or a password-protected Office file (xls, doc)", "save a workbook as xlsx or CSV, without a password"
    ),
    rb"[XB]\n\0\0\0[\x02\x03]|A\n[23]\n\d+\n": Kind("R data (RDS)", 'in R: write.csv(readRDS(FILE), "articles.csv")'),
    rb"RD[XAB][23]\n": Kind("an R workspace (RData)", 'in R: load(FILE); write.csv(TABLE, "articles.csv")'),
    rb"<stata_dta>|[\x69-\x73][\x01\x02]\x01\0": Kind("a Stata file", "in Stata: export delimited articles.csv"),
    rb"\$FL[23]@": Kind("an SPSS file", "in SPSS, save it as CSV"),
    rb"\0{12}\xc2\xea\x81\x60": Kind("a SAS file"),
    rb"\x80[\x02\x03][c\]}(]|\x80[\x04\x05]\x95": Kind(
        "a Python pickle, which can run code when opened",
        'if you trust it: pandas.read_pickle(FILE).to_parquet("a.pq")',
    ),
    rb"\x89HDF": Kind("an HDF5 file", 'in Python: pandas.read_hdf(FILE).to_parquet("articles.parquet")'),
    rb"\x93NUMPY": Kind("a NumPy array"),
    rb"Obj\x01": Kind("an Avro file"),
    rb"ORC[^ -~]": Kind("an ORC file"),
    rb"WARC/\d": Kind("a web archive (WARC)"),
    rb".{257}ustar(\0|  \0)": Kind("a tar archive", _UNPACK),
    rb"7z\xbc\xaf": Kind("a 7z archive", _UNPACK),
    rb"Rar!\x1a": Kind("a RAR archive", _UNPACK),
    rb"\x28\xb5\x2f\xfd": Kind("a Zstandard archive", _UNPACK),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF.{4}WEBP": Kind("an image", _NO_TABLE),
    rb"RIFF.{4}(WAVE|AVI )|ID3[\x02-\x04]|\0.{3}ftyp|OggS\0": Kind("a recording or a photograph", _NO_TABLE),
    rb"version https://git-lfs": Kind("a Git LFS pointer to a file", "fetch the file itself with git lfs pull"),
}
_BY_MEMBER = {
    "word/document.xml": Kind("a Word file (docx)", _NO_TABLE),
    "ppt/presentation.xml": Kind("a PowerPoint file", _NO_TABLE),
    "xl/workbook.bin": Kind("a binary workbook (xlsb)", "save it as xlsx or CSV"),
    "META-INF/manifest.xml": Kind("an OpenDocument file (ods, odt)", "save a spreadsheet as xlsx or CSV"),
    "Index/Document.iwa": Kind("a Numbers or Pages file", "export a spreadsheet as xlsx or CSV"),
}


def kind_of(opening: bytes) -> Kind | None:
    return next((kind for mark, kind in _SIGNATURES.items() if re.match(mark, opening, re.S)), None)


def kind_of_zip(members: list[str]) -> Kind | None:
    """Office programs save a document as a zip file."""
    return next((kind for member, kind in _BY_MEMBER.items() if member in members), None)
