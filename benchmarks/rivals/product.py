"""stopic itself, asked through its command line as a user would ask it."""

import json
import logging
import os
import subprocess
import sysconfig
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.rivals.questions import Exam
from benchmarks.rivals.rival import Answers
from benchmarks.rivals.scoring import DEPTH
from benchmarks.rivals.snapshot import Matrix, Snapshot

log = logging.getLogger(__name__)

PROGRAM = Path(sysconfig.get_path("scripts"), "stopic")


def stopic(snapshot: Snapshot, exams: Sequence[Exam], *, method: str) -> Answers:
    home = snapshot.cache / "homes" / snapshot.name
    home.mkdir(parents=True, exist_ok=True)
    try:
        _call(home, "up")  # A stopped home reports no model.
        if not json.loads(_call(home, "status", "--json")).get("model"):
            _call(home, "build", str(snapshot.folder), "--before", str(snapshot.year))
        answers = [_recommend(home, snapshot, exam, method) for exam in exams]
    finally:
        _call(home, "down")
    return iter(answers)


def _recommend(home: Path, snapshot: Snapshot, exam: Exam, method: str) -> Matrix:
    batch = home.with_name(f"{home.name}-questions.jsonl")
    with batch.open("w", encoding="utf-8") as file:
        for question in exam.questions:
            line = {"id": question.id, "papers": question.papers, "text": question.text}
            print(json.dumps({key: value for key, value in line.items() if value}), file=file)
    options = ["--batch", str(batch), "-k", str(DEPTH), "--method", method]
    options += ["--novel"] * exam.novel + ["--unused"] * exam.unused
    lines = [json.loads(line) for line in _call(home, "recommend", *options).splitlines()]

    if errors := [line["error"] for line in lines if "error" in line]:
        log.warning("%d questions score zero, unanswered. The first: %s", len(errors), errors[0])
    results = {line["id"]: line["results"] for line in lines}
    scores = np.full((len(exam.questions), len(snapshot.datasets)), -np.inf, np.float32)
    for row, question in enumerate(exam.questions):
        # Places, not scores, so that stopic's own order of equals stands.
        for place, result in enumerate(results[question.id]):
            scores[row, snapshot.datasets.get_loc(result["id"])] = -place
    return scores


def _call(home: Path, *arguments: str) -> bytes:
    # With NEO4J_URI set, stopic would build into that server and not into the home.
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")
    }
    environment["STOPIC_HOME"] = str(home)
    return subprocess.check_output([PROGRAM, *arguments], env=environment)
