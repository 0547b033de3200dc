"""Time a first `stopic build` with the defaults, beside another install's.

python -m benchmarks.build CORPUS FOLDER [--beside PYTHON]     (FOLDER gets the homes)
"""

import sys
from pathlib import Path

import click

from benchmarks.scale.watching import watch, without_vectors


@click.command()
@click.argument("corpus", type=click.Path(exists=True, path_type=Path, resolve_path=True))
@click.argument("folder", type=click.Path(path_type=Path, resolve_path=True))
@click.option("--beside", help="Another install's Python.")
def main(corpus: Path, folder: Path, beside: str | None) -> None:
    folder.mkdir(parents=True)
    seconds = []
    for name, python in {
        "stopic": sys.executable,
        **({"beside": beside} if beside else {}),
    }.items():
        try:
            with without_vectors(folder / f"{name}-cache"):
                run = watch(folder / name, "build", corpus, python=python)
        finally:
            watch(folder / name, "down", python=python)
        seconds.append(run.seconds)
        steps = ", ".join(f"{step} {it['seconds']:.0f}" for step, it in run.steps().items())
        click.echo(f"{name}: {run.seconds:.0f} s and {run.peak():.1f} GB ({steps})")
    if beside:
        click.echo(f"Ratio: {seconds[0] / seconds[1]:.2f}")


if __name__ == "__main__":
    main()
