"""stopic in a process of its own, as a curator runs it, and ways to end that or its Neo4j."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

import planted
import psutil
import pytest

KILLS = int(os.environ.get("STOPIC_KILLS", "3"))
PATIENCE = 1200  # Seconds. It ends a hang, and must leave room for a slow or busy machine.
QUICK = [f"--{name.replace('_', '-')}={value}" for name, value in planted.QUICK.items()]


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "It did not happen."
        time.sleep(0.01)
    return found


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1
    return True


def neo4j_of(home):
    return psutil.Process(json.loads((home.path / "run" / "neo4j.json").read_text())["pid"])


def kill(process):
    process.kill()
    until(lambda: is_gone(process))


class Run:
    def __init__(self, home, *arguments, **environment):
        self.home, self.lines = home, []
        self.process = psutil.Popen(
            [sys.executable, "-m", "stopic", *map(str, arguments)],
            env=os.environ | {"STOPIC_HOME": str(home.path)} | environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        with self.process.stderr as stream:
            for line in stream:
                self.lines.append(line)

    @property
    def said(self):
        return "".join(self.lines)

    @property
    def is_over(self):
        return self.process.poll() is not None

    def has_reached(self, cue):
        """Whether the run has printed the cue, or written it in the note of the home's writer."""
        with suppress(FileNotFoundError):
            note = (self.home.path / "run" / "writer").read_text()
            if note.endswith(f" {self.process.pid}") and cue in note:
                return True
        return cue in self.said

    def reach(self, cue):
        until(lambda: self.has_reached(cue) or self.is_over)
        assert self.has_reached(cue), f"The run never reached {cue!r}:\n{self.said}"

    def child(self, argument):
        """Wait for the child whose command line has this argument."""

        def find():
            assert not self.is_over, self.said
            for child in self.process.children(recursive=True):
                with suppress(psutil.Error):
                    if argument in child.cmdline():
                        return child
            time.sleep(0.05)
            return None

        return until(find)

    def press_ctrl_c(self):
        os.killpg(self.process.pid, signal.SIGINT)

    def end(self, seconds=PATIENCE):
        """The exit status. However it ended, a run shows no traceback."""
        try:
            status = self.process.wait(seconds)
        except psutil.TimeoutExpired:
            self.process.kill()
            pytest.fail(f"The run hung:\n{self.said}")
        self._reader.join(10)
        assert "Traceback" not in self.said, self.said
        return status

    def succeed(self):
        assert self.end() == 0, self.said

    def fail(self):
        """The one line that it failed with."""
        assert self.end() == 1, self.said
        assert self.lines[-1].startswith("Error: "), self.said
        return self.lines[-1]
