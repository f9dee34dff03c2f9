"""What is read of a pasted text, in which language, and how its names are shown. The events are fictional."""

import gzip
import io
import json
import os
from dataclasses import replace
from pathlib import Path

import pytest
from ferry_story import PARAGRAPHS, TEXT, html

from tiltmeter_dagster.analyses.explaining.english import is_english
from tiltmeter_dagster.analyses.explaining.evidence import explain
from tiltmeter_dagster.analyses.explaining.phrase_view import wording_in
from tiltmeter_dagster.analyses.explaining.reading import read_pasted, read_text_or_page
from tiltmeter_dagster.core.errors import TiltmeterError

DATA = Path(os.environ.get("TILTMETER_TEST_DATA", "../shared"))
SPANISH = "El ayuntamiento de Los Angeles aprobó ayer un plan para que los barcos crucen la bahía cada hora."
CHINESE = "市议会昨天通过了一项计划让渡轮每小时穿过海湾一次。"
OTHERS = [
    "Der Stadtrat hat gestern beschlossen, dass die Fähre jede Stunde fahren soll.",
    "Het was de raad die had besloten dat her en der over het water wordt gevaren.",
    "Le conseil a décidé hier que le bac traverserait la baie toutes les heures.",
    "Вчера городской совет решил, что паром будет ходить каждый час.",
]


@pytest.mark.parametrize("foreign", [SPANISH, CHINESE, CHINESE * 100, *OTHERS, f"Read more. {SPANISH * 9}"], ids=len)
def test_another_language_is_refused_as_text_and_in_a_page(foreign):
    for pasted in (foreign, f"<html><body><article><p>{foreign * 12}</p></article></body></html>"):
        with pytest.raises(TiltmeterError, match="Only English is read"):
            read_pasted(pasted)


def test_the_command_refuses_it_too(cli, empty, tmp_path):
    (path := tmp_path / "a.txt").write_text(SPANISH)
    assert "Only English is read" in cli(empty, "explain", path, code=1).err


@pytest.mark.parametrize(
    "english", ["Ferry late", "Quillfeather, Okonkwo set", "1,200", f"{TEXT} “{CHINESE * 3}”"], ids=len
)
def test_a_few_words_or_a_foreign_quotation_are_no_other_language(english):
    assert is_english(english)


@pytest.mark.skipif(not DATA.is_dir(), reason="the shared data is missing")
def test_real_english_articles_and_headlines_are_read():
    with gzip.open(DATA / "benchmark/web-2019-04/articles.jsonl.gz", "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines.readlines()[::20]]
    texts = [row[field] for row in rows for field in ("title", "body") if row[field]]
    assert len(texts) > 300 and sum(not is_english(each) for each in texts) <= len(texts) / 200


def test_a_pages_source_gives_what_the_file_gives_also_if_copied_from_the_middle():
    source = html("".join(f"<p>{each}</p>" for each in PARAGRAPHS))
    saved = read_text_or_page("a.html", io.BytesIO(source.encode()))
    assert replace(read_pasted(f"\ufeff\n{source}"), name=saved.name) == saved
    part = read_pasted(f"<div><script>var menu</script>{''.join(f'<p>{each}</p>' for each in PARAGRAPHS)}</div>")
    assert PARAGRAPHS[0] in part.content and "<" not in part.content and "var menu" not in part.content
    assert read_pasted("A paragraph ends with </p>, as 1 < 2.").kind == "text"


def test_the_terminal_keeps_names_and_titles_apart_and_gives_shares(cli, empty, tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    (path := tmp_path / "a.txt").write_text("In this fiction Minority Leader Chuck Schumer spoke of gun violence.")
    wording, _, names = cli(empty, "explain", path, "--phrases-only").out.partition("Names and titles")
    assert "Democrats say this more" in wording and "%" in wording and "Schumer" not in wording
    assert "Leader" not in wording and "Republicans bring this name up more" in names


def test_a_phrase_whose_shares_belie_its_weight_is_not_shown(empty):
    found = explain(empty, read_pasted("A fictional report on gun violence."))
    assert [each.finding for each in wording_in(found)] == ["Democrats say this more"]
    assert wording_in(replace(found, phrases=[replace(use, weight=-use.weight) for use in found.phrases])) == []
