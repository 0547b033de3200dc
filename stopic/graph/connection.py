"""A connection to the graph, which runs the named queries of `cypher/`."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

import neo4j
from neo4j.exceptions import AuthError, ConfigurationError, DriverError, Neo4jError

from stopic.database import server
from stopic.database.home import Home
from stopic.database.server import Address
from stopic.errors import DatabaseError, NotTrainedError, QuestionError, StopicError
from stopic.queries import query

FORMAT = 1
"""The version of the graph's layout and of the models in it. `Schema.java` has it too."""

Row = dict[str, Any]

_REFUSAL = re.compile(r"stopic\.Refusal(\$NotTrained)?: (.*)", re.DOTALL)


class MissingProcedureError(DatabaseError):
    """The server lacks the plugin that a query calls."""


class ServerDownError(DatabaseError):
    """Nothing answers at the server's address."""


class Graph:
    def __init__(self, address: Address) -> None:
        self.address = address
        self.database = os.environ.get("NEO4J_DATABASE")
        with self._translated():
            self.driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.username, address.password),
                notifications_min_severity="OFF",
                telemetry_disabled=True,
                connection_timeout=10,
            )
        try:
            self._check_format()
        except StopicError:
            self.close()
            raise

    @classmethod
    def open(cls, home: Home | None = None) -> Self:
        """Connect to the home's graph, starting its server if that is down."""
        return cls(server.up(home or Home.find()))

    def close(self) -> None:
        self.driver.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        return list(self.stream(name, **parameters))

    def stream(self, name: str, /, **parameters: Any) -> Iterator[Row]:
        """Rows as they arrive. One round trip, and no retry: a server that is down fails now."""
        with self._translated(), self.driver.session(database=self.database) as session:
            result = session.run(query(name), parameters)
            keys = result.keys()
            for record in result:
                yield dict(zip(keys, record, strict=True))

    def write(self, name: str, /, **parameters: Any) -> list[Row]:
        """Run a query in a transaction of its own, again if it meets a deadlock."""
        with self._translated(), self.driver.session(database=self.database) as session:
            return session.execute_write(lambda tx: tx.run(query(name), parameters).data())

    def _check_format(self) -> None:
        for row in self.read("schema/format"):
            if row["format"] > FORMAT:
                raise DatabaseError(
                    f"The graph at {self.address.uri} has format {row['format']}, and this "
                    f"stopic reads up to {FORMAT}. Upgrade stopic."
                )

    @contextmanager
    def _translated(self) -> Iterator[None]:
        """Turn the driver's exceptions into ours."""
        uri = self.address.uri
        try:
            yield
        except AuthError as error:
            raise DatabaseError(
                f"Neo4j at {uri} refuses the user {self.address.username!r} with that password. "
                "Check NEO4J_USERNAME and NEO4J_PASSWORD, or the home's password file."
            ) from error
        except Neo4jError as error:
            if refusal := _REFUSAL.search(error.message):
                raise (NotTrainedError if refusal[1] else QuestionError)(refusal[2]) from None
            kind = MissingProcedureError if "ProcedureNotFound" in error.code else DatabaseError
            raise kind(f"Neo4j at {uri} says: {error.message}") from error
        except ConfigurationError as error:
            raise DatabaseError(
                f"NEO4J_URI is not a Neo4j address, such as bolt://localhost:7687: {error}"
            ) from error
        except DriverError as error:
            raise ServerDownError(
                f"Neo4j at {uri} does not answer. Start it (`stopic up`), or check NEO4J_URI."
            ) from error
