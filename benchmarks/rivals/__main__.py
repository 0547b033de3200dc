"""python -m benchmarks.rivals SHARED_FOLDER"""

import logging
from fnmatch import fnmatchcase
from pathlib import Path

import click
from platformdirs import user_cache_path

from benchmarks.rivals import results, table
from benchmarks.rivals.questions import COLUMNS, CORPORA
from benchmarks.rivals.roster import RIVALS
from benchmarks.rivals.tuning import Benchmark

PAGE = Path(__file__).parents[2] / "docs" / "rivals.md"


@click.command()
@click.argument("shared", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--cache",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    default=user_cache_path("stopic") / "rivals",
    show_default=True,
    help="Where results, vectors and stopic's homes are kept.",
)
@click.option("--only", multiple=True, metavar="ROW", help="Run this row; * is a wildcard.")
@click.option("--corpus", "corpora", multiple=True, type=click.Choice(CORPORA), default=CORPORA)
@click.option("--again", is_flag=True, help="Run rows even if the cache has their results.")
def main(
    shared: Path, cache: Path, only: tuple[str, ...], corpora: tuple[str, ...], again: bool
) -> None:
    """Tune and measure the rankers on SHARED's corpora/ and queries/, for docs/rivals.md."""
    logging.basicConfig(format="%(message)s")
    for package in ("benchmarks", "stopic"):
        logging.getLogger(package).setLevel(logging.INFO)
    logging.getLogger("bm25s").setLevel(logging.WARNING)

    for pattern in only:
        if not any(fnmatchcase(rival.name, pattern) for rival in RIVALS):
            names = ", ".join(rival.name for rival in RIVALS)
            raise click.UsageError(f"No row is called {pattern!r}. The rows are {names}.")
    for folder in (shared / part / name for name in corpora for part in ("corpora", "queries")):
        if not folder.is_dir():
            raise click.UsageError(f"{folder} is missing. Name the folder that holds it.")

    cache.mkdir(parents=True, exist_ok=True)
    wanted = [r for r in RIVALS if any(fnmatchcase(r.name, pattern) for pattern in only or ["*"])]
    for corpus in corpora:
        if due := [r for r in wanted if again or not results.load(cache, corpus, r.name)]:
            benchmark = Benchmark(shared, [c for c in COLUMNS if c.corpus == corpus], cache)
            for rival in due:
                results.save(cache, corpus, rival.name, benchmark.run(rival))

    tables = table.render(RIVALS, cache)
    table.insert(tables, PAGE)
    click.echo(tables)


if __name__ == "__main__":
    main()
