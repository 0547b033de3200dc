"""Run a command as a curator would, and note the time and the peak memory of each of its steps."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from unittest.mock import patch

import psutil
from huggingface_hub.constants import HF_HOME

from stopic.database import maven

STEP = re.compile(r"Step (\w+) took ([\d.]+) s")


@dataclass
class Watched:
    seconds: float = 0
    lines: list[tuple[float, str]] = field(default_factory=list)
    samples: list[tuple[float, float, float]] = field(default_factory=list)
    """A moment, and the gigabytes that all Python and all Java processes then held."""

    def when(self, cue: str, after: float = 0) -> float:
        return next(moment for moment, line in self.lines if cue in line and moment >= after)

    def between(self, start: float, end: float) -> dict[str, float]:
        within = [it for it in self.samples if start <= it[0] <= end] or self.samples[-1:]
        _, python, java = map(max, zip(*within, strict=True))
        return {"seconds": end - start, "python": python, "java": java}

    def peak(self) -> float:
        """The most gigabytes that all processes held at one moment."""
        return max(python + java for _, python, java in self.samples)

    def steps(self) -> dict[str, dict[str, float]]:
        found = ((moment, STEP.match(line)) for moment, line in self.lines)
        return {it[1]: self.between(end - float(it[2]), end) for end, it in found if it}


@contextmanager
def without_vectors(folder: Path) -> Iterator[None]:
    """Commands get a cache in this folder, with the usual one's downloads, not its vectors."""
    maven.server_jars(), maven.plugin_jar()  # Or the first command would pay for them.
    (folder / "stopic").mkdir(parents=True, exist_ok=True)
    for kept in maven.cache().iterdir():
        link = folder / "stopic" / kept.name
        if kept.is_dir() and kept.name != "vectors" and not link.exists():
            link.symlink_to(kept)
    with patch.dict(os.environ, XDG_CACHE_HOME=str(folder), HF_HOME=HF_HOME):
        yield


def watch(
    home: Path,
    *arguments: object,
    program: tuple[str, ...] = ("-m", "stopic"),
    python: str = sys.executable,
) -> Watched:
    watched, started = Watched(), time.perf_counter()
    process = psutil.Popen(
        [python, "-P", *program, *map(str, arguments)],
        env=os.environ | {"STOPIC_HOME": str(home)},
        stderr=subprocess.PIPE,
        text=True,
    )

    def sample() -> None:
        while process.poll() is None:
            watched.samples.append((time.perf_counter() - started, *_memory(process, home)))
            time.sleep(0.25)

    sampler = threading.Thread(target=sample)
    sampler.start()
    for line in process.stderr:
        watched.lines.append((time.perf_counter() - started, line))
        print(f"{watched.lines[-1][0]:7.0f} s  {line}", end="", file=sys.stderr)
    sampler.join()
    watched.seconds = time.perf_counter() - started
    if process.returncode:
        raise SystemExit(f"stopic {arguments[0]} failed")
    return watched


def _memory(process: psutil.Process, home: Path) -> tuple[float, float]:
    held, ours = {False: 0.0, True: 0.0}, set()
    with suppress(psutil.Error):
        ours |= {process, *process.children(recursive=True)}
    with suppress(psutil.Error, FileNotFoundError):
        ours.add(psutil.Process(json.loads((home / "run" / "neo4j.json").read_text())["pid"]))
    for one in ours:
        with suppress(psutil.Error):
            held["java" in one.name()] += one.memory_info().rss / 1e9
    return held[False], held[True]
