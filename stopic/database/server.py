"""Start, find and stop the Neo4j of a home, or name the user's own."""

import logging
import shutil
import socket
import string
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

import neo4j
import psutil
from filelock import FileLock, Timeout
from neo4j.exceptions import AuthError, DriverError, Neo4jError

from stopic.cypher import query
from stopic.database import class_data, maven, memory, processes, store
from stopic.database.home import Home
from stopic.errors import DatabaseError

log = logging.getLogger(__name__)

USERNAME = "neo4j"
FIRST_PASSWORD = "neo4j"  # What a new Neo4j accepts, and only to change it.
ENTRY_POINT = "org.neo4j.server.CommunityEntryPoint"
BOLT_PORT, HTTP_PORT = 7687, 7474
PORTS_APART = 10
LAUNCHER, STOP_FILE = "stopic.tools.Launcher", "stop"
COPYING = "copy"
"""The scratch folder from which the store of a stopped server is copied."""
START_SECONDS = 300
STOP_SECONDS = 120


@dataclass(frozen=True)
class Address:
    """Where a server is, and how to log in."""

    uri: str
    username: str
    password: str = field(repr=False)
    browser: str | None = None
    database: str | None = None

    @property
    def is_external(self) -> bool:
        return self.browser is None


def external(home: Home) -> Address | None:
    """The user's own server, if the settings name one."""
    config = home.config
    uri = config.neo4j_uri
    if not uri:
        return None
    if "@" in uri:  # The driver refuses it too, but repeats it in its message.
        raise DatabaseError(
            "NEO4J_URI holds a user or a password; give the address alone there, "
            "and those in NEO4J_USERNAME and NEO4J_PASSWORD."
        )
    login = config.neo4j_username, config.neo4j_password
    return Address(uri, *login, database=config.neo4j_database)


def find(home: Home) -> Address | None:
    """The server that stopic would use now, without starting one."""
    if address := external(home):
        return address
    record = _running(home)
    return _address(home, record["bolt"], record["http"]) if record else None


def up(home: Home, with_browser: bool = True) -> Address:
    """The server to use. The home's own is started if it is down, or has a new plugin or store.

    Neo4j Browser comes up last, and a question need not wait for it.
    """
    if address := external(home):
        return address
    with _alone(home):
        record = _running(home)
        if record and record["release"] == maven.release() and not store.is_waiting(home):
            return _address(home, record["bolt"], record["http"])
        _stop(home)
        return _start(home, with_browser)


def down(home: Home) -> bool:
    """Stop the home's own server. False if it was not running."""
    if not (home.path / "neo4j").exists():
        return False
    with _alone(home):
        return _stop(home)


def revive(home: Home) -> Address:
    """Start the home's server anew, unless its database works. A failed write shuts that."""
    with _alone(home):
        if (address := find(home)) and _works(address):
            return address
        _stop(home)
        return _start(home)


@contextmanager
def stopped(home: Home) -> Iterator[None]:
    """Stop the home's server, and let no command start it during the block."""
    with _alone(home):
        _stop(home)
        yield


@contextmanager
def reserved_ports() -> Iterator[dict[str, int]]:
    """The first free pair of ports. No other home takes it while a server is starting on it."""
    for offset in count(step=PORTS_APART):
        ports = {"bolt": BOLT_PORT + offset, "http": HTTP_PORT + offset}
        try:
            held = FileLock(maven.cache() / f"port-{ports['bolt']}.lock").acquire(timeout=0)
        except Timeout:
            continue
        with held:
            if all(processes.free_port(it) == it for it in ports.values()):
                yield ports
                return


def _log_in(address: Address) -> bool:
    """Check the password; on a new server set it, over Bolt, where no process list shows it."""
    with suppress(AuthError), _driver(address.uri, address.password) as driver:
        driver.verify_connectivity()
        return True
    with (
        suppress(AuthError),
        _driver(address.uri, FIRST_PASSWORD) as driver,
        driver.session(database="system") as session,
    ):
        change = query("schema/set_password")
        session.run(change, old=FIRST_PASSWORD, new=address.password).consume()
        return True
    return False


def _driver(uri: str, password: str) -> neo4j.Driver:
    return neo4j.GraphDatabase.driver(
        uri, auth=(USERNAME, password), notifications_min_severity="OFF", telemetry_disabled=True
    )


def _works(address: Address, asked: str = "schema/format") -> bool:
    with (
        suppress(DriverError, Neo4jError),
        _driver(address.uri, address.password) as driver,
        driver.session() as session,
    ):
        session.run(query(asked)).consume()
        return True
    return False


@contextmanager
def _alone(home: Home) -> Iterator[None]:
    """One command at a time starts or stops a home's server."""
    lock = FileLock(home.folder("run") / "server.lock")
    try:
        held = lock.acquire(timeout=2)
    except Timeout:
        log.info("Waiting for a command that is starting, stopping or backing up Neo4j")
        held = lock.acquire()
    with held:
        yield


def _record(home: Home) -> Path:
    return home.path / "run" / "neo4j.json"


def _running(home: Home) -> dict[str, Any] | None:
    """The record of the home's server, if that is ready. A copied home has another's record."""
    record = processes.recall(_record(home))
    own = record and f"--home-dir={home.path / 'neo4j'}" in record["command"]
    return record if record and own and record["ready"] else None


def _address(home: Home, bolt: int, http: int) -> Address:
    browser = f"http://127.0.0.1:{http}/browser/?dbms=bolt://{USERNAME}@127.0.0.1:{bolt}"
    return Address(f"bolt://127.0.0.1:{bolt}", USERNAME, home.password(), browser)


def _start(home: Home, with_browser: bool = True) -> Address:
    java, jars, plugin = maven.java(), maven.server_jars(), maven.plugin_jar()
    folder = home.folder("neo4j")
    shutil.rmtree(folder / "plugins", ignore_errors=True)
    (folder / "plugins").mkdir()
    # Neo4j searches every class in this folder, so GDS's other jars are only on the class path.
    for jar in (plugin, *(jars / "gds").glob("*[.-]proc-*")):
        shutil.copy(jar, folder / "plugins")
    home.clear_scratch(COPYING)
    _set_aside_unfinished(folder)
    (folder / STOP_FILE).unlink(missing_ok=True)
    is_new = store.is_waiting(home)
    store.take_up(home)
    _mark_unfinished(folder)
    command = [
        java,
        f"-Xmx{memory.heap() >> 20}m",
        "-XX:NewRatio=6",  # Most of the heap is for models, which live long.
        *store.JVM_OPTIONS,
        *class_data.options(may_list=True),
        "-cp",
        class_data.class_path(),
        LAUNCHER,
        ENTRY_POINT,
        f"--home-dir={folder}",
        f"--config-dir={folder}",
    ]
    log.info("Starting Neo4j in %s", home.path)
    with reserved_ports() as ports:
        template = string.Template(Path(__file__).with_name("neo4j.conf").read_text("utf-8"))
        settings = template.substitute(ports, page_cache=memory.page_cache() >> 20)
        (folder / "neo4j.conf").write_text(settings, "utf-8")
        with (folder / "console.log").open("wb") as console:
            process = psutil.Popen(
                command,
                cwd=folder,
                env=store.java_environment(),
                stdin=subprocess.DEVNULL,
                stdout=console,
                stderr=console,
                **processes.DETACHED,
            )
        facts = {**ports, "release": maven.release()}
        address = _address(home, **ports)
        _await(process, address, ports["http" if with_browser else "bolt"], home)
        for mark in folder.glob("*.unfinished"):
            mark.unlink()
    if is_new:
        _await_indexes(address)
    processes.remember(_record(home), process.pid, ready=True, **facts)
    return address


def _await(process: psutil.Popen, address: Address, port: int, home: Home) -> None:
    """Wait until the server listens on the port, and takes our password."""
    from tenacity import Retrying, retry_if_result, stop_after_delay, wait_fixed

    def lets_us_in() -> bool | None:
        with suppress(OSError, psutil.Error, DriverError, Neo4jError):
            # Listing its connections is costly, and would slow a server that is still starting.
            socket.create_connection(("127.0.0.1", port), timeout=1).close()
            if any(it.laddr and it.laddr.port == port for it in process.net_connections()):
                return _log_in(address)
        return None

    accepted = Retrying(
        retry=retry_if_result(lambda answer: answer is None and process.poll() is None),
        stop=stop_after_delay(START_SECONDS),
        wait=wait_fixed(0.05),
        retry_error_callback=lambda _: None,
    )(lets_us_in)
    if accepted:
        return
    _stop(home)
    if accepted is False:
        raise DatabaseError(
            f"Neo4j refuses the password in {home.password_file}; put the right one there."
        )
    folder = home.path / "neo4j"
    raise DatabaseError(
        f"Neo4j did not start; see {folder / 'logs' / 'neo4j.log'} and {folder / 'console.log'}."
    )


def _await_indexes(address: Address) -> None:
    """A copied store comes without them. What else is wrong, the next query tells."""
    _works(address, "schema/await_indexes")


def _mark_unfinished(folder: Path) -> None:
    """Note the databases that this start will create. Neo4j cannot recover half a creation."""
    for name in ("system", store.DATABASE):
        if not (folder / "data" / "databases" / name).exists():
            (folder / f"{name}.unfinished").touch()


def _set_aside_unfinished(folder: Path) -> None:
    for mark in folder.glob("*.unfinished"):
        for kind in ("transactions", "databases"):
            half, aside = folder / "data" / kind / mark.stem, folder / "unfinished" / kind
            if half.exists():
                aside.mkdir(parents=True, exist_ok=True)
                shutil.rmtree(aside / mark.stem, ignore_errors=True)
                half.rename(aside / mark.stem)
        mark.unlink()


def _stop(home: Home) -> bool:
    _record(home).unlink(missing_ok=True)
    folder = home.folder("neo4j")
    launched = False
    with suppress(OSError):
        (folder / STOP_FILE).touch()
        launched = processes.end(LAUNCHER, folder, STOP_SECONDS, is_asked=True)
    # A signal is left for a full disk, and for a server from before an upgrade.
    signalled = processes.end(ENTRY_POINT, folder, STOP_SECONDS)
    class_data.make(folder)
    return launched or signalled
