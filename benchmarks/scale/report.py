"""The results as Markdown tables."""

from collections.abc import Callable, Iterable
from typing import Any

Results = dict[str, dict[str, Any]]

STAGES = {
    "Reading the corpus": ["read_corpus"],
    "First load": ["load"],
    "Mining": ["mine"],
    "Export": ["plan", "export", "begin"],
    "Citation vectors and STopic-Rec": ["fit_topics"],
    "Cards and results": ["fit_catalogue", "fit_results"],
    "`similar` and `cite`": ["fit_similar", "fit_cite"],
    "What is left of the encoder's work": ["fit_encoder"],
    "Requests": ["fit_sentences", "fit_needs", "fit_calibration"],
    "The blend": ["fit_datasets"],
    "Publishing": ["publish"],
}
RATIOS: dict[str, Callable[[dict[str, Any]], float]] = {
    "Reading ÷ pandas' `read_csv`": lambda it: (
        _seconds(it, "Reading the corpus") / it["peers"]["pandas"]
    ),
    "First load ÷ `neo4j-admin` import": lambda it: (
        _seconds(it, "First load") / it["build"]["importer"]
    ),
    "`build` ÷ LDA": lambda it: it["build"]["whole"]["seconds"] / it["peers"]["lda"],
    "Most GB at one moment": lambda it: it["build"]["peak"],
    "Update ÷ `build`": lambda it: _update(it)["seconds"] / it["build"]["whole"]["seconds"],
    "Planted topics found": lambda it: it["recovery"]["topics"],
    "Papers in their planted topic": lambda it: it["recovery"]["papers"],
    "Datasets in theirs": lambda it: it["recovery"]["datasets"],
}


def show(results: Results, asked: Results) -> None:
    sizes, each = [f"{size}×" for size in results], results.values()
    stages = {name: [_stage(it, name) for it in each] for name in STAGES}
    stages["The whole `build`"] = [it["build"]["whole"] for it in each]
    stages["Update: `ingest`, `train --update`"] = list(map(_update, each))
    rows = [
        [
            name,
            *(f"{it['seconds']:,.0f}" for it in cells),
            *(f"{cells[-1][it]:.1f}" for it in ("python", "java")),
        ]
        for name, cells in stages.items()
    ]
    rows.append(["Peer: the import", *(f"{it['build']['importer']:,.0f}" for it in each), "", ""])
    rows.append(["Peer: LDA", *(f"{it['peers']['lda']:,.0f}" for it in each), "", ""])
    _table(["Seconds", *sizes, f"Python at {sizes[-1]}, GB", "JVM, GB"], rows)
    _table(["", *sizes], ([name, *(f"{of(it):.2f}" for it in each)] for name, of in RATIOS.items()))
    first, *_, last = [*asked.values()] * 2
    _table(
        ["Median, ms", *sizes, f"{sizes[-1]} ÷ {sizes[0]}", "99th percentile ÷ median"],
        (
            [
                kind,
                *(f"{it[kind][0] * 1000:.1f}" for it in asked.values()),
                f"{median / first[kind][0]:.1f}",
                f"{slow / median:.1f}",
            ]
            for kind, (median, slow) in last.items()
        ),
    )


def _stage(result: dict[str, Any], name: str) -> dict[str, float]:
    steps = result["build"]["steps"]
    return _together([steps[step] for step in STAGES[name] if step in steps])


def _seconds(result: dict[str, Any], name: str) -> float:
    return _stage(result, name)["seconds"]


def _update(result: dict[str, Any]) -> dict[str, float]:
    return _together(list(result["update"].values()))


def _together(steps: list[dict[str, float]]) -> dict[str, float]:
    peaks = {name: max((it[name] for it in steps), default=0) for name in ("python", "java")}
    return {"seconds": sum(it["seconds"] for it in steps), **peaks}


def _table(header: list[str], rows: Iterable[list[str]]) -> None:
    for row in header, ["---", *["--:"] * (len(header) - 1)], *rows:
        print("|", " | ".join(row), "|")
    print()
