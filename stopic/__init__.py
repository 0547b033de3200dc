"""Which datasets to use, and why, from the papers that you build on.

>>> with stopic.connect() as db:
...     for hit in db.recommend(["1706.03762"], k=5):
...         print(hit.name, hit.score, hit.because)

Public are the names in `__all__`, what they return, and `stopic.notebook`.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from stopic.errors import DatabaseError, InputError, NotTrainedError, QuestionError, StopicError

if TYPE_CHECKING:
    from stopic.client import Client

__all__ = [
    "DatabaseError",
    "InputError",
    "NotTrainedError",
    "QuestionError",
    "StopicError",
    "connect",
]


def connect(home: str | Path | None = None) -> "Client":
    """Connect to the server at `NEO4J_URI`, else to the home's own, which is started if down."""
    from stopic.client import Client
    from stopic.database.home import Home
    from stopic.graph.connection import Graph

    return Client(Graph.open(Home.find(home)))
