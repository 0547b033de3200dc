"""What every flow is made with."""

import logging
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from prefect import Flow, Task
from prefect.cache_policies import NO_CACHE
from prefect.settings import PREFECT_API_URL, temporary_settings
from prefect.utilities.annotations import opaque

from stopic.database.home import Home
from stopic.execution.progress import timed
from stopic.flows.server import serving

P = ParamSpec("P")
T = TypeVar("T")


class _HomeFlow(Flow[P, T]):
    """Called from Python with no server set, it records its run in the home, as a command does."""

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        with Home.find().chosen() as home:
            url = PREFECT_API_URL.value() or serving(home)()
            with temporary_settings({PREFECT_API_URL: url}):
                return super().__call__(*arguments, **named)


def flow(name: str) -> Callable[[Callable[P, T]], Flow[P, T]]:
    return lambda function: _HomeFlow(function, name=name, on_running=[_log_progress])


def step(function: Callable[..., T], *arguments: object, **named: object) -> T:
    """Run a plain function as a task. Opaque and uncached, or Prefect would walk every row."""
    with timed(function.__name__):
        task = Task(function, cache_policy=NO_CACHE, persist_result=False)
        return task(*map(opaque, arguments), **{name: opaque(it) for name, it in named.items()})


def _log_progress(*_: Any, **__: Any) -> None:
    """For Prefect's UI. A deployed run has no command line that would set the level."""
    if not (log := logging.getLogger("stopic")).level:
        log.setLevel(logging.INFO)
