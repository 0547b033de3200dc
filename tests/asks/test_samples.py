import json
from dataclasses import replace

import pytest

from stopic.asks.reading import read_asks
from stopic.asks.resolving import resolve
from stopic.corpus.folder import read_corpus
from stopic.graph.ingesting import ingest

pytestmark = pytest.mark.realdata


def lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def ingest_titles(graph, corpus):
    """Resolving reads no abstract and no link, and they take most of the time to ingest."""
    unlinked = {name: getattr(corpus, name)[:0] for name in ("citations", "usages", "contexts")}
    ingest(graph, replace(corpus, papers=corpus.papers.assign(abstract=""), **unlinked))


def misplaced_identifiers(graph, shared, corpus):
    asked = [a for a in lines(shared / "samples/identifiers.jsonl") if a["corpus"] == corpus]
    found = resolve(graph, read_asks(a["ask"] for a in asked).entries).resolved
    return {(a["ask"], a["is"]) for a in asked if a["is"]} ^ {(f.ask, f.id) for f in found}


def test_every_record_of_every_export_has_its_title_and_doi(shared):
    paths = sorted((shared / "samples/exports").iterdir())
    assert paths
    for path in paths:
        reading = read_asks([path])
        records = 9 if path.name == "openalex.csv" else 10
        assert (len({entry.title for entry in reading.entries}), reading.problems) == (records, [])
        # Google Scholar exports no DOI.
        dois = {entry.doi for entry in reading.entries} - {None}
        assert len(dois) == (0 if path.stem == "googlescholar" else records)
        assert all(doi in path.read_text("utf-8").lower() for doi in dois)


def test_acl_papers_are_found_as_people_write_them(graph, shared):
    ingest_titles(graph, read_corpus(shared / "corpora/acl"))
    assert misplaced_identifiers(graph, shared, "acl") == set()


def test_ml_papers_are_found_from_identifiers_and_real_bibliographies(graph, shared):
    ingest_titles(graph, read_corpus(shared / "corpora/ml").before(2021))
    assert misplaced_identifiers(graph, shared, "ml") == set()
    folder = shared / "samples/bibliographies"
    for suffix, least in [(".bib", 0.95), (".bbl", 0.90)]:
        found = []
        for answer in lines(folder / "answers.jsonl"):
            if answer["id"].endswith(suffix):
                resolved = resolve(graph, read_asks([folder / answer["id"]]).entries).resolved
                found += [paper in {r.id for r in resolved} for paper in answer["cites"]]
        assert sum(found) / len(found) >= least
