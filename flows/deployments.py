"""A Prefect server and a runner, so that `prefect deployment run ingest/ingest` works."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import cast

import anyio
import httpx
from prefect.deployments.runner import RunnerDeployment
from prefect.runner import Runner
from prefect.settings import PREFECT_API_URL, temporary_settings
from prefect.types.entrypoint import EntrypointType

from stopic.database import processes
from stopic.database.home import Home
from stopic.errors import StopicError
from stopic.flows.pipeline import build, ingest, train

START_SECONDS = 300


def deploy(port: int, announce: Callable[[str], None]) -> None:
    """Serve the flows until interrupted: on `PREFECT_API_URL`, or else on a server of our own."""
    home = Home.find()
    if running := processes.recall(home.prefect_record):
        raise StopicError(f"`stopic deploy` already runs for this home, at {running['url']}.")
    with _server(home, port) as url, temporary_settings({PREFECT_API_URL: url}):
        runner = Runner(name="stopic", query_seconds=2, limit=1)  # The graph takes one writer.
        for flow in (ingest, train, build):
            deployment = flow.to_deployment(flow.name, entrypoint_type=EntrypointType.MODULE_PATH)
            runner.add_deployment(cast(RunnerDeployment, deployment))
        processes.remember(home.prefect_record, os.getpid(), url=url)
        try:
            announce(url)
            anyio.run(runner.start)
        finally:
            home.prefect_record.unlink()


@contextmanager
def _server(home: Home, usual_port: int) -> Iterator[str]:
    if url := os.environ.get("PREFECT_API_URL"):
        _await(url, lambda: True, "Check PREFECT_API_URL, or unset it.", seconds=30)
        yield url
        return
    port = processes.free_port(usual_port)
    url = f"http://127.0.0.1:{port}/api"
    log = home.folder("prefect") / "server.log"
    command = [sys.executable, "-m", "prefect", "server", "start", "--host", "127.0.0.1"]
    with (
        log.open("wb") as output,
        subprocess.Popen(
            [*command, "--port", str(port)],
            env=os.environ | {"PREFECT_API_URL": url},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,  # Ctrl-C must reach the runner while its server still answers.
        ) as server,
    ):
        try:
            _await(url, lambda: server.poll() is None, f"See {log}.", START_SECONDS)
            yield url
        finally:
            server.terminate()


def _await(url: str, alive: Callable[[], bool], advice: str, seconds: int) -> None:
    deadline = time.monotonic() + seconds
    while alive() and time.monotonic() < deadline:
        with suppress(httpx.HTTPError):
            httpx.get(f"{url}/health", trust_env=False).raise_for_status()
            return
        time.sleep(0.3)
    raise StopicError(f"The Prefect server at {url} does not answer. {advice}")
