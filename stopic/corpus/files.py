"""A user's file as bytes or text, within limits of size."""

import gzip
import io
import zlib
from pathlib import Path

import charset_normalizer

from stopic.errors import InputError

MAX_BYTES = 2 * 2**30
GZIP_MAGIC = b"\x1f\x8b"
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def read_bytes(path: Path, limit: int | None = None) -> bytes:
    """The file's content, unpacked if it is gzipped. More than `limit` bytes are refused."""
    limit = limit or MAX_BYTES
    try:
        check_size(path, path.stat().st_size, limit)
        with path.open("rb") as file, io.BytesIO() as content:
            source = gzip.GzipFile(fileobj=file) if file.peek().startswith(GZIP_MAGIC) else file
            while block := source.read(2**20):
                content.write(block)
                check_size(path, content.tell(), limit)
            return content.getvalue()
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path} is damaged or cut short ({error}). Copy it again.") from error
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check the path.") from error


def check_size(path: Path, size: int, limit: int | None = None) -> None:
    """Refuse a file that holds, or unpacks to, more than `limit` bytes."""
    limit = limit or MAX_BYTES
    if size > limit:
        raise InputError(
            f"{path} holds more than the limit of {limit / 2**20:,.0f} MiB. Split it into parts."
        )


def decode(data: bytes) -> str:
    """The text that `data` spells, without a byte order mark."""
    match = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS).best()
    if match is None:
        raise InputError("This is not text in a known encoding. Save it as UTF-8.")
    return str(match)


def read_text(path: Path, limit: int | None = None) -> str:
    """The file's text."""
    data = read_bytes(path, limit)
    try:
        return decode(data)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
