"""Time the API beside its procedure and FastAPI's empty route, and then load it with clients.

python -m benchmarks.web QUESTIONS.jsonl     (on the model of the current home)
"""

import json
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlsplit

import click
from fastapi import FastAPI, Response

from benchmarks.serving import medians
from stopic.cypher import query
from stopic.graph.connection import Graph
from stopic.web.app import listen, run

ROUTE = "/api/v1/recommend"


@click.command()
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--rounds", default=1000, show_default=True, help="After three times as many to warm."
)
@click.option("--clients", default=32, show_default=True)
@click.option("--seconds", default=60, show_default=True)
def main(file: Path, rounds: int, clients: int, seconds: int) -> None:
    lines = [json.loads(line) for line in file.read_text("utf-8").split("\n") if line]
    questions = [{"papers": it.get("papers", []), "text": it.get("text")} for it in lines]
    bodies = [json.dumps(question).encode() for question in questions]
    with (
        _serving("-m", "stopic", "serve", "--port", "0") as site,
        _serving("-c", "from benchmarks.web import serve_empty; serve_empty()") as empty,
        Graph.open() as graph,
        graph.driver.session(database=graph.database) as session,
    ):

        def procedure(turn: int) -> object:
            asked = questions[turn % len(questions)]
            options = {"text": asked["text"]}
            return list(
                session.run(query("answer/recommend"), papers=asked["papers"], options=options)
            )

        def posted(connection: HTTPConnection, turn: int) -> None:
            if (status := _post(connection, bodies[turn % len(bodies)])) != 200:
                raise click.ClickException(f"Question {turn % len(bodies) + 1} got {status}.")

        to_site, to_empty = HTTPConnection(site), HTTPConnection(empty)
        calls = {
            "The procedure, over Bolt": procedure,
            "FastAPI's empty route": lambda turn: posted(to_empty, turn),
            f"POST {ROUTE}": lambda turn: posted(to_site, turn),
        }
        medians(calls, 3 * rounds)
        taken = medians(calls, rounds)
        for name, median in taken.items():
            print(f"{name:<28}{median * 1000:8.2f} ms")
        own, framework, ours = taken.values()
        print(f"The API takes {ours / (own + framework):.2f} times the sum of the other two.")
        failed = _load(site, bodies, clients, seconds)
    sys.exit(failed)


def _load(site: str, bodies: list[bytes], clients: int, seconds: int) -> bool:
    """Each client asks again as soon as it is answered. True if any request failed."""
    deadline = time.monotonic() + seconds

    def client(turn: int) -> list[tuple[object, float]]:
        connection, outcomes = HTTPConnection(site, timeout=30), []
        while (started := time.monotonic()) < deadline:
            turn += clients
            try:
                outcome: object = _post(connection, bodies[turn % len(bodies)])
            except (OSError, HTTPException) as error:
                outcome = type(error).__name__
                connection.close()
            outcomes.append((outcome, time.monotonic() - started))
        return outcomes

    with ThreadPoolExecutor(clients) as pool:
        outcomes = [it for some in pool.map(client, range(clients)) for it in some]
    errors = Counter(outcome for outcome, _ in outcomes if outcome != 200)
    centiles = statistics.quantiles([taken * 1000 for _, taken in outcomes], n=100)
    print(
        f"{clients} clients for {seconds} s: {len(outcomes):,} requests, "
        f"median {centiles[49]:.0f} ms, 99th centile {centiles[98]:.0f} ms, "
        f"errors: {dict(errors) or 'none'}"
    )
    return bool(errors)


def _post(connection: HTTPConnection, body: bytes) -> int:
    connection.request("POST", ROUTE, body, {"content-type": "application/json"})
    response = connection.getresponse()
    response.read()
    return response.status


@contextmanager
def _serving(*arguments: str) -> Iterator[str]:
    """The host and port of a server that prints its address."""
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE) as process:
        assert process.stdout
        try:
            yield urlsplit(process.stdout.readline().decode().strip()).netloc
        finally:
            process.terminate()


def serve_empty() -> None:
    app = FastAPI()

    @app.post(ROUTE)
    async def empty() -> Response:
        return Response()

    listener = listen("127.0.0.1", 0)
    click.echo(f"http://127.0.0.1:{listener.getsockname()[1]}")
    run(app, listener)


if __name__ == "__main__":
    main()
