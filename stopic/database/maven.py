"""Neo4j, GDS, Browser and our plugin, resolved by Maven into a cache that all homes share."""

import functools
import hashlib
import logging
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import platformdirs
from filelock import FileLock

import stopic.plugin
from stopic.database import processes
from stopic.errors import DatabaseError

log = logging.getLogger(__name__)

SOURCES = Path(stopic.plugin.__file__).parent
OLDEST_JAVA = 17
_BATCH = "--batch-mode"
_INSTALL = {
    "linux": {"java": "sudo apt-get install default-jdk", "mvn": "sudo apt-get install maven"},
    "darwin": {"java": "brew install --cask temurin@21", "mvn": "brew install maven"},
    "win32": {"java": "choco install temurin21", "mvn": "choco install maven"},
}


def cache() -> Path:
    return platformdirs.user_cache_path("stopic", ensure_exists=True)


def java() -> str:
    """The path of a Java that is new enough for Neo4j: JAVA_HOME's, as for Maven, else PATH's."""
    home = os.environ.get("JAVA_HOME")
    program = shutil.which("java", path=Path(home, "bin") if home else None)
    if program:
        version = re.search(r'version "(\d+)', banner(program))
        if version and int(version[1]) >= OLDEST_JAVA:
            return program
    place = f"in JAVA_HOME ({home})" if home else "on PATH"
    raise _missing("java", f"No JDK {OLDEST_JAVA} or later is {place}")


@functools.cache
def banner(java: str) -> str:
    """What a Java says of its version and build, without what its options change."""
    said = _run([java, "-version"]).stderr
    return " ".join(re.findall(r'version "[^"]*"|\(build [^,)]*', said))


def mvn() -> str:
    if program := shutil.which("mvn"):
        return program
    raise _missing("mvn", "Maven is not on PATH")


def pinned(name: str) -> str:
    """The version of `neo4j` or `gds` that a home's server runs."""
    pom = (SOURCES / "pom.xml").read_text("utf-8")
    return pom.partition(f"<{name}.version>")[2].partition("<")[0]


def release() -> str:
    """A name that changes whenever the plugin or the server's versions do."""
    sources = sorted(file for file in (SOURCES / "src" / "main").rglob("*") if file.is_file())
    return _digest([SOURCES / "pom.xml", *sources])


def plugin_jar(bundled: bool = False) -> Path:
    """Our procedures, compiled. A home's server has ONNX Runtime; another needs it `bundled`."""
    return _built(bundled)


def tools_jar() -> Path:
    """The programs that launch and copy a home's server. They are built with the plugin."""
    return _built(bundled=False)


def _built(bundled: bool) -> Path:
    def build(folder: Path) -> None:
        log.info("Building the stopic plugin")
        _maven(folder, *["-Pbundle"] * bundled, "package", keep="stopic.jar")

    return _once(f"{'bundle' if bundled else 'plugin'}-{release()}", build) / "stopic.jar"


def server_jars() -> Path:
    """A folder whose `lib` holds Neo4j and Browser, and whose `gds` holds OpenGDS."""

    def fetch(folder: Path) -> None:
        log.info("Fetching Neo4j, GDS, Browser and ONNX Runtime with Maven (250 MB, once)")
        _maven(folder, "-Pserver", "dependency:copy-dependencies", keep="dependency")
        (folder / "dependency").rename(folder / "lib")
        (folder / "gds").mkdir()
        for jar in list((folder / "lib").glob("org.neo4j.gds.*")):
            jar.rename(folder / "gds" / jar.name)
        for jar in list((folder / "lib").glob("org.eclipse.collections.*")):
            _unsign(jar)

    return _once(f"server-{_digest([SOURCES / 'pom.xml'])}", fetch)


def _unsign(jar: Path) -> None:
    """The JVM would check a signed jar's classes at every start, and never archive them."""
    with ZipFile(BytesIO(jar.read_bytes())) as signed, ZipFile(jar, "w") as plain:
        for entry in signed.infolist():
            if not re.fullmatch(r"META-INF/[^/]+\.(SF|RSA)", entry.filename):
                plain.writestr(entry, signed.read(entry))


def _once(name: str, make: Callable[[Path], None]) -> Path:
    """The cache's folder `name`. It is renamed into place, so it is whole or absent."""
    folder = cache() / name
    with FileLock(cache() / f"{name}.lock"):
        if not folder.exists():
            draft = cache() / f"{name}.partial"
            processes.end(_BATCH, draft)  # The Maven of a stopic that was killed.
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            make(draft)
            draft.rename(folder)
    return folder


def _maven(folder: Path, *goals: str, keep: str) -> None:
    """Run Maven on a copy of the sources, which may be read-only, and keep one of its products."""
    java()
    command, project = [mvn(), _BATCH, "--quiet", *goals], folder / "project"
    resources = project / "src" / "main" / "resources" / "stopic"
    resources.mkdir(parents=True)
    (resources / "release").write_text(release(), "ascii")
    shutil.copyfile(SOURCES / "pom.xml", project / "pom.xml")
    shutil.copytree(SOURCES / "src" / "main", project / "src" / "main", dirs_exist_ok=True)
    run = _run(command, project)
    if run.returncode:
        said = "\n".join((run.stdout + run.stderr).splitlines()[:12])
        raise DatabaseError(
            f"Maven failed. It needs a full JDK and a way to its repository.\n{said}"
        )
    (project / "target" / keep).rename(folder / keep)
    shutil.rmtree(project, ignore_errors=True)


def _run(command: list[str], folder: Path | None = None) -> subprocess.CompletedProcess[str]:
    # A child that inherits the live environment can fail to start while a thread writes to it.
    return subprocess.run(command, cwd=folder, env=dict(os.environ), capture_output=True, text=True)


def _digest(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


def _missing(program: str, problem: str) -> DatabaseError:
    line = _INSTALL.get(sys.platform, _INSTALL["linux"])[program]
    return DatabaseError(f"{problem}. Install it with: {line}")
