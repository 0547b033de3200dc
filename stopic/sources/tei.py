"""GROBID full texts, and PDFs by way of a GROBID server."""

import hashlib
import logging
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from http import HTTPStatus
from pathlib import Path
from typing import Any

from stopic.corpus.layout import table_files
from stopic.corpus.schema import SCHEMAS
from stopic.corpus.tables import read_table
from stopic.errors import InputError
from stopic.sources import fulltext
from stopic.sources.catalog import Catalog
from stopic.sources.documents import Document, documents
from stopic.sources.frames import as_rows
from stopic.sources.ids import ids_in
from stopic.sources.records import Context, Dataset, Paper, Record, Skipped
from stopic.sources.usages import usages
from stopic.sources.web import Service, ServiceError

log = logging.getLogger(__name__)

# Longer than this, a "sentence" is a table that GROBID took for a paragraph.
LONGEST_CONTEXT = 1000
# GROBID says 503 when it is busy. These others are its verdict on one PDF.
UNREADABLE = (HTTPStatus.NO_CONTENT, HTTPStatus.BAD_REQUEST, HTTPStatus.INTERNAL_SERVER_ERROR)
BUSY = (429, 502, 503, 504)


def read_catalog(path: Path) -> Catalog:
    """A datasets table, or that of a corpus."""
    table = table_files(path).get("datasets") if path.is_dir() else path
    rows = as_rows(read_table(table, SCHEMAS["datasets"])) if table else []
    if not rows:
        raise InputError(f"{path} lists no datasets. Name a table with 'id' and 'name' columns.")
    return catalog_of(rows)


def catalog_of(rows: Iterable[dict[str, Any]]) -> Catalog:
    def dataset(row: dict[str, Any]) -> Dataset:
        columns = dict(row)
        id_, name, paper = columns.pop("id"), columns.pop("name"), columns.pop("introduced_by")
        introducer = Paper(ids=[paper, *ids_in(paper)]) if paper else None
        return Dataset(id=id_, name=name, columns=columns, introduced_by=introducer)

    return Catalog(map(dataset, rows))


def read(
    sources: Iterable[Path], catalog: Catalog, grobid: str | None, kept: Path
) -> Iterator[Record]:
    """A paper for each full text. GROBID's answers are kept under `kept`."""
    unsent = []

    def wanted(name: str) -> bool:
        if name.endswith(".pdf") and not grobid:
            unsent.append(name)
            return False
        return name.endswith((".xml", ".tei", ".pdf"))

    found = 0
    with Service(grobid, kept, transient=BUSY) if grobid else nullcontext() as server:
        for document in documents(sources, wanted):
            found += 1
            try:
                is_pdf = document.data.startswith(b"%PDF") or document.name.lower().endswith(".pdf")
                yield _paper(_converted(document, server) if is_pdf else document, catalog)
            except InputError as error:
                yield Skipped(str(error))
    advice = "To read PDFs, name a GROBID server with --grobid."
    if not found:
        raise InputError(f"The sources hold no .xml file of GROBID's. {advice}")
    if unsent:
        log.warning("PDFs were passed over (%d). %s", len(unsent), advice)


def _converted(pdf: Document, server: Service | None) -> Document:
    if not server:
        raise InputError(f"{pdf.where} is a PDF. Name a GROBID server with --grobid.")
    # Consolidation would have the server send each title on to Crossref.
    fields = {"consolidateHeader": "0", "consolidateCitations": "0"}
    try:
        answer = server.fetch("/api/processFulltextDocument", "tei.xml", fields, pdf.data)
    except ServiceError as error:
        if error.status in UNREADABLE:
            raise InputError(f"GROBID cannot read {pdf.where}: {error}") from error
        raise
    return Document(pdf.where, next(documents([answer], lambda _: True)).data)


def _paper(document: Document, catalog: Catalog) -> Paper:
    text = fulltext.read(document)
    paper = text.paper
    if not (paper.title or text.sentences or paper.references):
        raise InputError(f"{document.where} has no title and no text. Run GROBID on it again.")
    if not paper.title:
        content = "".join(sentence.written for sentence in text.sentences).encode()
        paper.ids = paper.ids or [
            f"tei:{hashlib.sha256(content or document.data).hexdigest()[:16]}"
        ]
    paper.usages = usages(text.sentences, catalog)
    paper.contexts = [
        Context(sentence.masked, sentence.cited)
        for sentence in text.sentences
        if sentence.cited
        and sentence.part is not fulltext.Part.TABLE
        and len(sentence.masked) <= LONGEST_CONTEXT
    ]
    return paper
