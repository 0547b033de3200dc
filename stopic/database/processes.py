"""Servers that outlive the command that started them: their ports, and finding them again."""

import json
import socket
from collections.abc import Container
from pathlib import Path
from typing import Any

import psutil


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
    except (FileNotFoundError, NotADirectoryError, psutil.Error):
        return None
    return record if arguments == record["command"][1:] else None
