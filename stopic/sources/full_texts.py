"""A curator's own full texts, as a source."""

from stopic.sources import tei
from stopic.sources.source import Job, Source

SOURCE = Source(
    name="tei",
    title="Full texts, read by GROBID",
    url="https://github.com/kermitt2/grobid",
    license="Each abstract and quoted sentence is under its paper's own licence",
    credit="The papers' authors",
)


def load(job: Job, catalog: str | None = None) -> None:
    with job.mining(catalog) as miner:
        job.take(tei.read(job.paths, miner, job.config.grobid_url, job.kept))
