"""Processes that outlive the command that started them: their ports, finding and ending them."""

import json
import socket
import subprocess
import sys
import time
from collections.abc import Container
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

DETACHED: dict[str, Any] = {"start_new_session": True}
"""For `Popen`: a child that the terminal's Ctrl-C, and its closing, do not reach."""
if sys.platform == "win32":
    DETACHED = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}


def free_port(usual: int, taken: Container[int] = ()) -> int:
    """`usual` if the loopback has it free, else the next that is."""
    port = usual
    while port in taken or not _is_free(port):
        port += 1
    return port


def _is_free(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


def remember(file: Path, pid: int, **facts: Any) -> None:
    draft = file.with_suffix(".partial")
    record = {"pid": pid, "command": psutil.Process(pid).cmdline(), **facts}
    draft.write_text(json.dumps(record), "utf-8")
    draft.replace(file)


def recall(file: Path) -> dict[str, Any] | None:
    """What was remembered of a process, if it still runs.

    Process ids are reused, so it must also have the command line that it was started with.
    """
    try:
        record: dict[str, Any] = json.loads(file.read_text("utf-8"))
        arguments = psutil.Process(record["pid"]).cmdline()[1:]
    except (FileNotFoundError, NotADirectoryError, ValueError, psutil.Error):
        return None
    return record if arguments == record["command"][1:] else None


def end(argument: str, folder: Path, grace: float = 0) -> bool:
    """End this user's processes that have `argument` and work in or below `folder`, if any.

    No recorded id is trusted: it may be another process's by now, or a kill may have come
    before it was recorded. With `grace`, a process has that many seconds to end by itself.
    """
    found, user = False, psutil.Process().username()
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if argument not in process.cmdline() or process.username() != user:
                continue
            if Path(process.cwd()).is_relative_to(folder.resolve()):
                found = True
                _end(process, grace)
    return found


def _end(process: psutil.Process, grace: float) -> None:
    process.terminate()
    deadline = time.monotonic() + grace
    # A JVM's first thread is a zombie while the others still hold its files.
    while process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1:
        if time.monotonic() > deadline:
            process.kill()
        time.sleep(0.1)
