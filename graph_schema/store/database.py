"""A connection to Neo4j, whose failures become sentences."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

import neo4j
from neo4j import GraphDatabase, ManagedTransaction, NotificationMinimumSeverity, Session
from neo4j.exceptions import AuthError, ConfigurationError, ConstraintError, DriverError, Neo4jError

from graph_schema.plain.errors import KgError, UnavailableError
from graph_schema.store.queries import query

T = TypeVar("T")
Row = dict[str, Any]

# It warns of each retry, which Python would print.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class HaltedError(UnavailableError):
    """Neo4j answers, but takes no transaction until it is restarted."""


@dataclass(frozen=True)
class Server:
    uri: str
    user: str
    password: str = field(repr=False)
    database: str | None = None


class Transaction:
    def __init__(self, tx: ManagedTransaction | neo4j.Transaction) -> None:
        self._tx = tx

    def rows(self, name: str, /, **parameters: object) -> list[Row]:
        """The rows of a query from `cypher/`. A value in a column named `error` is raised."""
        text = query(name)
        used = {key: value for key, value in parameters.items() if f"${key}" in text}
        rows = [dict(record) for record in self._tx.run(text, used)]
        if rows and rows[0].get("error"):
            raise KgError(rows[0]["error"])
        return rows

    def stream(self, name: str) -> Iterator[Row]:
        """The rows of a query, fetched as they are needed."""
        return map(dict, self._tx.run(query(name)))

    def row(self, name: str, /, **parameters: object) -> Row:
        return self.rows(name, **parameters)[0]


class Database:
    def __init__(self, server: Server, halted: Callable[[], object] = lambda: None) -> None:
        """`halted` is called when Neo4j says that a write to its disk has failed."""
        self.server = server
        self._halted = halted
        with self._explained():
            self.driver = GraphDatabase.driver(
                server.uri,
                auth=(server.user, server.password),
                max_transaction_retry_time=8,
                telemetry_disabled=True,
                notifications_min_severity=NotificationMinimumSeverity.OFF,
            )

    def __enter__(self) -> "Database":
        return self

    def __exit__(self, *_: object) -> None:
        self.driver.close()

    def read(self, name: str, /, **parameters: object) -> list[Row]:
        return self.transact(lambda tx: tx.rows(name, **parameters), writes=False)

    def write(self, name: str, /, **parameters: object) -> list[Row]:
        return self.transact(lambda tx: tx.rows(name, **parameters))

    def transact(self, work: Callable[[Transaction], T], writes: bool = True) -> T:
        """Run `work` in one transaction, and again if Neo4j asks for that."""
        with self.session() as session:
            execute = session.execute_write if writes else session.execute_read
            return execute(lambda tx: work(Transaction(tx)))

    @contextmanager
    def locked(self) -> Iterator[Transaction]:
        """Meanwhile kegi's writers wait, so the graph stands still for other transactions."""
        with self.session() as session, session.begin_transaction() as opened:
            (tx := Transaction(opened)).rows("graph/lock")
            yield tx

    @contextmanager
    def session(self) -> Iterator[Session]:
        with self._explained(), self.driver.session(database=self.server.database) as session:
            yield session

    @contextmanager
    def _explained(self) -> Iterator[None]:
        where = f"Neo4j at {self.server.uri}"
        try:
            yield
        except AuthError as error:
            raise UnavailableError(
                f"{where} refused the password; check NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from error
        except ConfigurationError as error:
            raise KgError(f"NEO4J_URI cannot be used: {error}.") from error
        except DriverError as error:
            raise UnavailableError(
                f"{where} does not answer; start it with `kg up`, or check NEO4J_URI."
            ) from error
        except ConstraintError as error:
            raise KgError(
                f"A constraint in the database refused the write ({error.message}); kegi shares "
                "labels such as Document and Entity, so give it a database without that constraint."
            ) from error
        except Neo4jError as error:
            if str(error.code).startswith("Neo.DatabaseError.Transaction."):
                self._halted()
                raise HaltedError(
                    f"{where} cannot write, most likely because its disk is full; make room, and "
                    "restart it with `kg up`. What it has acknowledged is safe."
                ) from error
            if error.code == "Neo.TransientError.General.DatabaseUnavailable":
                raise HaltedError(
                    f"{where} runs, but its database is not open; see its logs/debug.log."
                ) from error
            raise (UnavailableError if error.is_retryable() else KgError)(error.message) from error
