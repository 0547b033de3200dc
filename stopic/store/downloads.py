"""Fetching a shared backup from a link, or from a dataset repository of the Hugging Face Hub."""

import hashlib
import ipaddress
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from http import HTTPStatus
from itertools import count
from pathlib import Path
from urllib.parse import quote

import httpx
import tenacity

from stopic.config import Config
from stopic.database import disk
from stopic.database.home import Home
from stopic.errors import InputError
from stopic.execution.progress import track

log = logging.getLogger(__name__)

SUFFIXES = (".stopic", ".backup")
TRIES = 6
FIRST_WAIT = 1.0
_REPOSITORY = r"(?P<name>\w[\w.-]*/\w[\w.-]*)(?:@(?P<revision>[^/]+))?"


@dataclass(frozen=True)
class Link:
    url: httpx.URL
    sha256: str | None
    headers: dict[str, str] = field(default_factory=dict, repr=False)

    def __str__(self) -> str:
        """Without a password, or the signature that a query may be."""
        return str(self.url.copy_with(userinfo=b"", query=None, fragment=None))


class _PassingError(InputError):
    """A failure that another try may get past."""


def locate(source: str, config: Config, sha256: str | None = None) -> Link | None:
    """Where `source` is fetched from. None if it names a file of this machine."""
    hub = re.escape(config.hf_endpoint.rstrip("/"))
    # A mistyped path must not be sent to the Hub.
    is_path = source.endswith(SUFFIXES) or Path(source.partition("/")[0] or "/").exists()
    named = (
        re.fullmatch(rf"hf://(?:datasets/)?{_REPOSITORY}(?:/(?P<file>.+))?", source)
        or re.fullmatch(rf"{hub}/datasets/{_REPOSITORY}/?", source)
        or (None if is_path else re.fullmatch(_REPOSITORY, source))
    )
    try:
        if named:
            link = _on_hub(config, **named.groupdict())
            return replace(link, sha256=sha256 or link.sha256)
        if not re.match(r"https?://", source, re.IGNORECASE):
            return None
        url = httpx.URL(source)
    except httpx.InvalidURL as error:
        raise InputError(f"That is not a link to a backup: {error}. Check its spelling.") from None
    given = re.fullmatch(r"sha256=([0-9a-fA-F]{64})", url.fragment)
    headers = _login(config) if re.match(f"{hub}/", source) else {}
    return Link(url, sha256 or (given[1] if given else None), headers)


def download(home: Home, link: Link) -> Path:
    """The file, in the home. It goes on from where an earlier try, or an earlier command, ended."""
    # A signed link changes each time that it is made, but its checksum does not.
    name = hashlib.sha256((link.sha256 or str(link.url)).encode()).hexdigest()[:16]
    file = home.folder("downloads") / name
    log.info("Downloading %s", link)
    _retrying()(_fetch, link, file)
    return file


def discard(file: Path) -> None:
    file.unlink(missing_ok=True)
    file.with_suffix(".version").unlink(missing_ok=True)


def _on_hub(config: Config, name: str, revision: str | None, file: str | None = None) -> Link:
    """The repository's one backup, at the commit whose checksum the Hub gives."""
    hub, headers = config.hf_endpoint.rstrip("/"), _login(config)
    path = f"{hub}/api/datasets/{name}" + (f"/revision/{quote(revision)}" if revision else "")
    listing = Link(httpx.URL(path, params={"blobs": "true"}), None, headers)

    def ask() -> httpx.Response:
        with _client(listing) as client, _failures(listing):
            return _checked(listing, client.get(listing.url))

    try:
        repository = _retrying()(ask).json()
        sums = {
            it["rfilename"]: (it.get("lfs") or {}).get("sha256") for it in repository["siblings"]
        }
        found = [it for it in sums if (it == file if file else it.endswith(SUFFIXES))]
        commit = repository.get("sha") or revision or "main"
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError(f"{listing} does not list a repository. Check HF_ENDPOINT.") from None
    if len(found) != 1:
        raise InputError(
            f"The Hub's repository {name} has {len(found)} files named {file or '*.stopic'}. Name "
            f"one as hf://{name}/FILE; it has {', '.join(map(repr, list(sums)[:10])) or 'none'}."
        )
    url = httpx.URL(f"{hub}/datasets/{name}/resolve/{quote(commit)}/{quote(found[0])}")
    return Link(url, sums[found[0]], headers)


def _login(config: Config) -> dict[str, str]:
    return {"Authorization": f"Bearer {config.hf_token}"} if config.hf_token else {}


def _fetch(link: Link, file: Path) -> None:
    note, headers = file.with_suffix(".version"), {"Accept-Encoding": "identity"}
    had = file.stat().st_size if file.exists() and note.exists() else 0
    if had:
        headers["Range"] = f"bytes={had}-"
        # If the file has changed meanwhile, the server sends all of it.
        headers |= {"If-Range": version} if (version := note.read_text("utf-8")) else {}
    with (
        _client(link) as client,
        _failures(link),
        client.stream("GET", link.url, headers=headers) as reply,
    ):
        span = reply.headers.get("Content-Range", "")
        if had and span == f"bytes */{had}":
            return
        resumed = reply.status_code == HTTPStatus.PARTIAL_CONTENT
        misplaced = resumed and not span.startswith(f"bytes {had}-")
        if misplaced or reply.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            discard(file)
            raise _PassingError(f"{link} did not send the part that was asked for. Try again.")
        size = int(_checked(link, reply).headers.get("Content-Length", 0))
        if size > (free := disk.free(file)):
            raise InputError(
                f"{link} needs {disk.size(size)}, and the home's disk has {disk.size(free)} free. "
                "Free some space."
            )
        with file.open("ab" if resumed else "wb") as output:
            tag = reply.headers.get("ETag", "W/")
            version = reply.headers.get("Last-Modified", "") if tag.startswith("W/") else tag
            note.write_text(version, "utf-8")
            megabytes = track(count(), "Downloading, in MB", size // 10**6)
            done = next(megabytes)
            for piece in reply.iter_raw():
                output.write(piece)
                while done < reply.num_bytes_downloaded // 10**6:
                    done = next(megabytes)


def _client(link: Link) -> httpx.Client:
    """httpx drops the Authorization header at a redirect to another host."""

    def refuse_tampering(request: httpx.Request) -> None:
        if request.url.scheme != "https" and not link.sha256 and not _is_local(request.url.host):
            raise InputError(
                f"{link} leads over plain http, where anyone on the way could change it. "
                "Use an https link, or give its checksum with --sha256."
            )

    return httpx.Client(
        headers={"User-Agent": "stopic", **link.headers},
        follow_redirects=True,
        timeout=httpx.Timeout(60, connect=15),
        event_hooks={"request": [refuse_tampering]},
    )


def _is_local(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def _checked(link: Link, reply: httpx.Response) -> httpx.Response:
    if reply.is_success:
        return reply
    said = f"{link} answered {reply.status_code} {httpx.codes.get_reason_phrase(reply.status_code)}"
    if reply.is_server_error or reply.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        raise _PassingError(f"{said}. Run the same command later.")
    raise InputError(f"{said}. Check the name; a private repository of the Hub needs HF_TOKEN.")


@contextmanager
def _failures(link: Link) -> Iterator[None]:
    try:
        yield
    except httpx.HTTPError as error:
        kind = _PassingError if isinstance(error, httpx.TransportError) else InputError
        raise kind(
            f"{link} could not be fetched ({error}). Check the link and the network; "
            "the same command goes on where this one ended."
        ) from None


def _retrying() -> tenacity.Retrying:
    return tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(_PassingError),
        wait=tenacity.wait_exponential(FIRST_WAIT),
        stop=tenacity.stop_after_attempt(TRIES),
        before_sleep=lambda state: log.warning("Trying again in %.0f s", state.upcoming_sleep),
        reraise=True,
    )
