"""Time every stage at several sizes, with peak memory, each beside its peer.

python -m benchmarks.scale FOLDER [--size 1 --size 55] [-- FLAGS]

FOLDER keeps the corpora, the homes and each result, so a run that is stopped goes on.
FLAGS are those of `stopic build`.
"""

import json
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from benchmarks.scale import measures, report
from benchmarks.scale.corpora import generate
from benchmarks.scale.watching import without_vectors
from stopic.database import server
from stopic.database.home import Home


@click.command()
@click.argument("folder", type=click.Path(path_type=Path, resolve_path=True))
@click.option("--size", "sizes", multiple=True, default=["1", "55"], help="Times `ml`.")
@click.argument("flags", nargs=-1)
def main(folder: Path, sizes: list[str], flags: tuple[str, ...]) -> None:
    os.environ.pop("NEO4J_URI", None)
    folders = {size: folder / size for size in sizes}
    results: dict[str, dict[str, Any]] = {size: {} for size in sizes}
    steps: dict[str, Callable[[Path], Any]] = {
        "build": partial(measures.build, flags=flags),
        "recovery": measures.recovery,
        "update": measures.update,
        "peers": measures.peers,
    }
    try:
        for size, own in folders.items():
            if not own.exists():
                generate(own, float(size))
            with without_vectors(own / "cache"):
                for name, step in steps.items():
                    results[size][name] = _kept(own / f"{name}.json", partial(step, own))
            server.down(Home(own / "home"))
        asked = _kept(
            folder / f"questions-{'-'.join(sizes)}.json", lambda: measures.questions(folders)
        )
    finally:
        for own in folders.values():
            server.down(Home(own / "home"))
    report.show(results, asked)


def _kept(file: Path, measure: Callable[[], Any]) -> Any:
    if not file.exists():
        file.write_text(json.dumps(measure(), indent=1))
    return json.loads(file.read_text())


if __name__ == "__main__":
    main()
