"""How many known usages `stopic import tei` finds, beside matching names alone.

    python benchmarks/usages.py TEI_FOLDER ANSWERS DATASETS

ANSWERS has a line for each file: {"id": its name, "relevant": [the datasets it is known to use]}.
"""

import argparse
import json
import re
import tempfile
from pathlib import Path

from stopic.corpus.folder import read_corpus
from stopic.sources import fulltext
from stopic.sources.documents import documents
from stopic.sources.importing import import_tei
from stopic.sources.tei import read_catalog


def words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", text.casefold()))


def by_name(text: fulltext.FullText, names: dict[tuple[str, ...], set[str]]) -> set[str]:
    """The datasets whose name or alias is in the text, in any letter case."""
    tokens = words(" ".join(sentence.written for sentence in text.sentences))
    spans = {tokens[at : at + size] for at in range(len(tokens)) for size in range(1, 9)}
    return {dataset for span in spans & names.keys() for dataset in names[span]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for argument in "tei", "answers", "datasets":
        parser.add_argument(argument, type=Path)
    paths = parser.parse_args()
    lines = paths.answers.read_text(encoding="utf-8").splitlines()
    known = {answer["id"]: set(answer["relevant"]) for answer in map(json.loads, lines)}
    files = sorted(known)

    names: dict[tuple[str, ...], set[str]] = {}
    for id_, dataset in read_catalog(paths.datasets).datasets.items():
        for name in dataset.name, *dataset.columns["aliases"]:
            names.setdefault(words(name), set()).add(id_)
    with tempfile.TemporaryDirectory() as folder:
        import_tei([paths.tei / file for file in files], Path(folder), paths.datasets)
        usages = read_corpus(folder).usages

    found: dict[str, dict[str, set[str]]] = {"names alone": {}, "stopic": {}}
    for document in documents([paths.tei / file for file in files], lambda _: True):
        text = fulltext.read(document)
        used = usages["dataset"][usages["paper"].isin(text.paper.ids)]
        found["names alone"][document.name] = by_name(text, names)
        found["stopic"][document.name] = set(used)

    print(f"{'files':<20}{'method':<13}{'known':>6}{'recall':>8}{'datasets a paper':>18}")
    halves = {"first half": files[::2], "second half": files[1::2], "all": files}
    for label, part in halves.items():
        total = sum(len(known[file]) for file in part)
        for method, datasets in found.items():
            recall = sum(len(known[file] & datasets[file]) for file in part) / total
            size = sum(len(datasets[file]) for file in part) / len(part)
            print(f"{label:<20}{method:<13}{total:>6}{recall:>8.3f}{size:>18.1f}")


if __name__ == "__main__":
    main()
