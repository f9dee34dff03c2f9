"""govinfo and Voteview on loopback, with a fictional Record."""

import io
import re
import zipfile

from loopback import NO_WAITING

from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.store import open_corpus

MEMBERS = (
    'congress,chamber,party_code,state_abbrev,bioname,bioguide_id,nominate_dim1\n{},House,{},OH,"QUILL, Ann",{},0.4\n'
)


def package(day, text, congress=118, granule="PgH1", members=()):
    """The files of a package with one granule."""
    name = f"CREC-{day}-pt1-{granule}"
    speaking = "".join(
        f'<congMember bioGuideId="{bioguide}" chamber="H" congress="{congress}" party="{party}" role="SPEAKING" '
        f'state="{state}"><name type="parsed">{heading}</name></congMember>'
        for heading, bioguide, party, state in members
    )
    mods = (
        f'<mods xmlns="http://www.loc.gov/mods/v3"><extension><congress>{congress}</congress></extension>'
        f'<relatedItem type="constituent"><extension><granuleClass>HOUSE</granuleClass><accessId>{name}</accessId>'
        f"<granuleDate>{day}</granuleDate>{speaking}</extension></relatedItem></mods>"
    )
    return {
        "mods.xml": mods,
        f"html/{name}.htm": f"<html><pre>[Congressional Record, fictional]\n\n{text}\n</pre></html>",
    }


def zipped(name, files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in files.items():
            archive.writestr(f"{name}/{path}", text)
    return content.getvalue()


def in_parts(content, sent=None):
    """An answer that heeds Range, and adds the size of each part to the list `sent`."""

    def answer(request):
        first, last = re.fullmatch(r"bytes=(\d*)-(\d+)", request["Range"]).groups()
        start, end = (int(first), int(last) + 1) if first else (max(len(content) - int(last), 0), len(content))
        if sent is not None:
            sent.append(end - start)
        return 206, {"Content-Range": f"bytes {start}-{end - 1}/{len(content)}"}, content[start:end]

    return answer


def serve_congress(home, server, packages, years, modified="2026-01-01"):
    home.settings_file.write_text(f"{NO_WAITING}govinfo_url: {server.url('/')}\nvoteview_url: {server.url('')}\n")
    for year in years:
        listed = "".join(
            f"<url><loc>{server.url(f'/app/details/{name}')}</loc><lastmod>{modified}</lastmod></url>"
            for name in packages
            if name.startswith(f"CREC-{year}")
        )
        server.answer(f"/sitemap/CREC_{year}_sitemap.xml", f"<urlset>{listed}</urlset>")
    for name, files in packages.items():
        server.answer(f"/content/pkg/{name}.zip", in_parts(zipped(name, files)))
        for path, text in files.items():
            server.answer(f"/{'metadata' if path == 'mods.xml' else 'content'}/pkg/{name}/{path}", text)
    for congress in range(100, 200):  # the seat changes hands with every Congress
        members = MEMBERS.format(congress, 200 if congress % 2 else 100, f"FICTIONAL{congress}")
        server.answer(f"/static/data/out/members/HS{congress}_members.csv", members)


def stored_speeches(home):
    with open_corpus(home.corpus_file) as corpus:
        speeches = queries.speeches(corpus, queries.ALL_TIME)
        return [(each.speaker, each.party, queries.payload(corpus, each.payload).body) for each in speeches]
