"""`stopic import`: a corpus from full texts, the ACL Anthology, Papers with Code or OpenAlex."""

import os
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from stopic.cli.options import json_option, print_json

if TYPE_CHECKING:
    from stopic.sources.merging import Summary

PATH = click.Path(path_type=Path)
LINKED = "Take only the papers that use or introduce a dataset, or take all."

out_option = click.option(
    "--out",
    required=True,
    type=PATH,
    metavar="CORPUS",
    help="The corpus folder. One that exists is added to.",
)


def server_option(default: str, variable: str) -> Callable[[Any], Any]:
    return click.option(
        "--server",
        default=default,
        envvar=variable,
        show_default=True,
        show_envvar=True,
        metavar="URL",
        help="Where to ask.",
    )


@click.group("import")
def import_() -> None:
    """Make a corpus, or add to one. A paper from several sources gets one row."""


@import_.command()
@click.argument("sources", nargs=-1, required=True, type=PATH)
@out_option
@click.option(
    "--catalog",
    type=PATH,
    help="The datasets to look for: a datasets table, or a corpus. By default, those of --out.",
)
@click.option(
    "--grobid",
    envvar="STOPIC_GROBID_URL",
    show_envvar=True,
    metavar="URL",
    help="A GROBID server to read PDFs, such as http://localhost:8070.",
)
@json_option
def tei(
    sources: tuple[Path, ...], out: Path, catalog: Path | None, grobid: str | None, as_json: bool
) -> None:
    """GROBID full texts or PDFs: files, folders or archives."""
    from stopic.sources.importing import import_tei

    _report(import_tei(sources, out, catalog, grobid), out, as_json)


@import_.command()
@click.argument("sources", nargs=-1, type=PATH)
@out_option
@click.option("--linked/--all", help=f"{LINKED}  [default: all]")
@server_option("https://github.com", "STOPIC_GITHUB_URL")
@json_option
def anthology(
    sources: tuple[Path, ...], out: Path, linked: bool, server: str, as_json: bool
) -> None:
    """The ACL Anthology's XML. With no source, it is downloaded."""
    from stopic.sources.importing import import_anthology

    _report(import_anthology(sources, out, server, linked), out, as_json)


@import_.command()
@click.argument("sources", nargs=-1, type=PATH)
@out_option
@click.option(
    "--linked/--all", default=None, help=f"{LINKED}  [default: all of files, linked of a download]"
)
@server_option("https://huggingface.co", "HF_ENDPOINT")
@json_option
def paperswithcode(
    sources: tuple[Path, ...], out: Path, linked: bool | None, server: str, as_json: bool
) -> None:
    """The Papers with Code archive, in JSON or Parquet. With no source, it is downloaded."""
    from stopic.sources.importing import import_paperswithcode

    if sources == (Path("pwc-archive"),) and not sources[0].exists():
        sources = ()
    linked = not sources if linked is None else linked
    _report(import_paperswithcode(sources, out, server, linked), out, as_json)


@import_.command()
@click.argument("sources", nargs=-1)
@out_option
@click.option(
    "--name-stubs",
    is_flag=True,
    help="Also look up the cited works outside the corpus, to name them by DOI or arXiv id.",
)
@server_option("https://api.openalex.org", "STOPIC_OPENALEX_URL")
@json_option
def openalex(
    sources: tuple[str, ...], out: Path, name_stubs: bool, server: str, as_json: bool
) -> None:
    """OpenAlex works: files, DOIs, or filters such as publication_year:2024.

    With no source, it adds abstracts and citations to the papers of --out.
    The API key is read from OPENALEX_API_KEY.
    """
    from stopic.sources.importing import import_openalex

    key = os.environ.get("OPENALEX_API_KEY", "").strip() or None
    _report(import_openalex(sources, out, server, key, name_stubs), out, as_json)


def _report(summary: "Summary", out: Path, as_json: bool) -> None:
    if as_json:
        print_json({"corpus": str(out), **asdict(summary)})
        return
    for table, count in summary.counts.items():
        click.echo(f"{table:<10}{count:>10,}  ({summary.added[table]:+,})")
    click.echo(f"{'stubs':<10}{summary.stubs:>10,}")
    if summary.skipped:
        click.echo(f"{'skipped':<10}{len(summary.skipped):>10,}")
    if not summary.counts["citations"]:
        click.echo(
            f"It has no citations. To add them: stopic import openalex --out {out}", err=True
        )
    click.echo(f"Next: stopic build {out}", err=True)
