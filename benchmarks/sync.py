"""A sync against the tests' local server, whose rate limits run 200 times faster than real ones.

    python -m benchmarks.sync WORK_FOLDER --share 1
    python -m benchmarks.sync WORK_FOLDER --corpus CORPUS [--queries QUERIES.jsonl]

With --share, it generates that share of the archive's real size, and gives the time to each
stage's model and the peak memory. With --corpus, it compares a sync's tables with that corpus, or,
with --queries, a synced model's ranking with a built one's.
"""

import argparse
import json
import math
import operator
import os
import subprocess
import sys
import time
from collections import Counter
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from benchmarks.scale import corpora
from benchmarks.scale.watching import watch
from stopic.corpus.folder import read_corpus
from stopic.corpus.frames import Tables, as_tables
from stopic.database.home import Home
from stopic.sync.estimate import LINKED_PAPERS
from stopic.sync.progress import STAGES
from stopic.sync.recipe import CORPUS, Recipe
from stopic.sync.steps import Sync

sys.path.append(str(Path(__file__).parents[1] / "tests"))
services: Any = import_module("sources.services")

PAPERS, DATASETS = 576_000, 15_000
COMPARED = {
    "papers": ("id", "title", "abstract", "year"),
    "datasets": ("id", "name", "description", "year", "introduced_by"),
    "citations": ("citing", "cited"),
    "usages": ("paper", "dataset"),
}
FAST_STOPIC = (
    "from sources.services import speed_up; speed_up(); from stopic.cli import main; main()"
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--share", type=float, default=1, help="Of the archive's real size.")
    parser.add_argument("--corpus", type=Path)
    parser.add_argument("--queries", type=Path, help="Of the corpus's last year, with `relevant`.")
    given = parser.parse_args()
    tables = read_tables(given.corpus) if given.corpus else generated(given.work, given.share)
    last = max(row["year"] for row in tables["papers"])
    with services.Services(tables, last - (3 if given.corpus else 1), last) as world:
        os.environ.update(dict.fromkeys(services.VARIABLES, world.url), no_proxy="*")
        if given.queries:
            compare_rankings(world, given.corpus, given.work, given.queries)
        elif given.corpus:
            compare_tables(world, tables, given.work)
        else:
            time_stages(world, given.work, given.share)
        print(f"Limits passed: {len(world.violations)}")


def read_tables(folder: Path) -> Tables:
    return as_tables(read_corpus(folder))


def generated(work: Path, share: float) -> Tables:
    """Papers under arXiv ids, of which as many are on a leaderboard as in the archive."""
    corpora.generate(work / "generated", share * PAPERS / corpora.PAPERS)
    tables, ids = read_tables(work / "generated" / "corpus"), {}
    for number, row in enumerate(tables["papers"]):
        row["year"], row["label"] = 2015 + 10 * number // len(tables["papers"]), None
        ids[row["id"]] = f"{row['year'] % 100}{number % 12 + 1:02}.{number // 12 % 10**5:05}"
    listed = set(list(ids)[:: PAPERS // LINKED_PAPERS])
    usages = [it for it in tables["usages"] if it["paper"] in listed]
    times = Counter(it["dataset"] for it in usages)
    datasets = sorted(tables["datasets"], key=lambda it: -times[it["id"]])[
        : round(share * DATASETS)
    ]
    kept = {it["id"] for it in datasets}
    return {
        "papers": [it | {"id": ids[it["id"]]} for it in tables["papers"]],
        "datasets": [it | {"introduced_by": ids.get(it["introduced_by"])} for it in datasets],
        "usages": [it | {"paper": ids[it["paper"]]} for it in usages if it["dataset"] in kept],
        "citations": [
            {end: ids[it[end]] for end in ("citing", "cited")}
            for it in tables["citations"]
            if it["cited"] in ids
        ],
        "contexts": [],
    }


def time_stages(world: Any, work: Path, share: float) -> None:
    # Or the server would make each list again for every page, and its time would count as ours.
    for listing in "papers", "site_papers", "site_datasets", "site_evaluations":
        setattr(world, listing, cache(getattr(world, listing)))
        getattr(world, listing)()
    recipe, default = work / "recipe.toml", Recipe()
    sizes = {name: math.ceil(share * getattr(default, name)) for name in ("newest", "depth")}
    recipe.write_text("".join(f"{name} = {size}\n" for name, size in sizes.items()))
    os.environ["PYTHONPATH"] = sys.path[-1]
    try:
        run = watch(work / "home", "sync", "--recipe", recipe, program=("-c", FAST_STOPIC))
    finally:
        stopic(work / "home", "down")
    for moment, line in run.lines:
        if "You can ask it" in line:
            print(f"A model is live after {moment:.0f} s, {moment / run.seconds:.0%} of the whole")
    print(f"The whole: {run.seconds:.0f} s, and at most {run.peak():.1f} GB")
    print(f"Requests: {dict(Counter(request.service for request in world.requests))}")


def compare_tables(world: Any, tables: Tables, work: Path) -> None:
    services.speed_up()
    last = world.year
    for name, world.year in ("two", last - 1), ("two", last), ("one", last):
        world.requests.clear()
        started = time.process_time()
        # Each run fetches further citing sentences, so with any, two runs have more than one.
        with Sync.begin(Home(work / name), Recipe(depth=0, without=["handbook"])) as run:
            for stage in STAGES:
                run.fetch(stage, operator.call)
            run.write_corpus()
        asked = dict(Counter(request.service for request in world.requests))
        print(f"{name}, to {world.year}: {asked}; {time.process_time() - started:.0f} s of CPU")
    one, two = (read_tables(work / name / CORPUS) for name in ("one", "two"))
    print(f"Two syncs give the same tables as one: {one == two}")
    mined = [row for row in one["datasets"] if row["source"] == "mined"]
    one["datasets"] = [row for row in one["datasets"] if row["source"] != "mined"]
    for name, columns in COMPARED.items():
        ours, theirs = (
            {tuple(" ".join(str(row[it]).split()) for it in columns) for row in source[name]}
            for source in (one, tables)
        )
        print(
            f"{name}: {len(ours & theirs):,} of {len(theirs):,} equal, {len(ours - theirs):,} other"
        )
    print(f"Datasets mined from abstracts: {len(mined):,}")


def compare_rankings(world: Any, corpus: Path, work: Path, queries: Path) -> None:
    last = world.year
    try:
        for world.year in last - 2, last - 1:
            stopic(work / "synced", "sync")
        stopic(work / "built", "build", corpus, "--before", last)
        for name in "synced", "built":
            answers = stopic(work / name, "recommend", "--batch", queries, "-k", 5)
            print(f"{name}: nDCG@5 {ndcg(queries, answers):.3f}")
    finally:
        for name in "synced", "built":
            stopic(work / name, "down")


def stopic(home: Path, *arguments: object) -> str:
    command = [sys.executable, "-c", FAST_STOPIC, *map(str, arguments)]
    own = {"STOPIC_HOME": str(home), "PYTHONPATH": sys.path[-1]}
    return subprocess.check_output(command, env=os.environ | own, text=True)


def ndcg(queries: Path, answers: str) -> float:
    asked = map(json.loads, queries.read_text(encoding="utf-8").splitlines())
    relevant = {query["id"]: set(query["relevant"]) for query in asked}
    total = 0.0
    for answer in map(json.loads, answers.splitlines()):
        wanted = relevant[answer["id"]]
        gains = [result["id"] in wanted for result in answer.get("results", [])]
        total += _discounted(gains) / _discounted([True] * min(5, len(wanted)))
    return total / len(relevant)


def _discounted(gains: list[bool]) -> float:
    return sum(gain / math.log2(rank + 2) for rank, gain in enumerate(gains))


if __name__ == "__main__":
    main()
