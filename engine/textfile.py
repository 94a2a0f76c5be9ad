"""Text files as editors and spreadsheets really save them."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from engine import drafts
from engine.errors import BonecastError, about, quoted
from engine.work import Work

MEGABYTE = 1_000_000
_HELD = " Another program, such as Excel, seems to have it open. Close it there, and try again."


class Decoded(NamedTuple):
    text: str
    """Every line ends with a line feed."""
    encoding: str


def read_bytes(path: Path, megabytes: int) -> bytes:
    """The file's bytes. A file that is empty, unreadable or over the limit is refused."""
    limit = megabytes * MEGABYTE
    try:
        if path.is_dir():
            raise BonecastError(f"{path}: this is a folder, not a file.")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        why = _HELD if _is_held(path, error, os.R_OK) else ""
        raise BonecastError(f"{path}: cannot be read ({cause(error)}).{why}") from error
    if len(data) > limit:
        raise BonecastError(f"{path}: the file is over the limit of {megabytes} MB.")
    if not data:
        raise BonecastError(f"{path}: the file is empty.")
    return data


def read_text(path: Path, megabytes: int) -> str:
    data = read_bytes(path, megabytes)
    with about(path):
        return decode(data).text


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """The bytes as text, in this encoding or else in the one that chardet finds."""
    import chardet  # It takes a tenth of a second, which a start should not wait for.

    era = chardet.EncodingEra.MODERN_WEB
    encoding = encoding or chardet.detect(data, encoding_era=era, max_bytes=len(data))["encoding"]
    if encoding is None:
        raise BonecastError("this is not a text file. Save it as UTF-8 text.")
    try:
        return Decoded(io.TextIOWrapper(io.BytesIO(data), encoding).read(), encoding)
    except LookupError:
        raise BonecastError(f"there is no encoding called {quoted(encoding)}.") from None
    except ValueError:
        raise BonecastError(f"this is not {encoding} text. Save it as UTF-8.") from None


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the old one's place in one step, so that a failure leaves that whole."""
    drafts.sweep(path.parent)
    draft = drafts.new_path(path.parent)
    try:
        try:
            with draft.open("xb") as file:
                drafts.hold(file)
                yield file
                sync(file)
            _move_over(draft, path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BonecastError(f"{path}: cannot be written ({cause(error)}).") from error


def _move_over(draft: Path, path: Path) -> None:
    try:
        draft.replace(path)
    except OSError as error:
        if not _is_held(path, error, os.W_OK):
            raise
        raise BonecastError(f"{path}: cannot be replaced.{_HELD}") from error


def _is_held(path: Path, error: Exception, access: int) -> bool:
    """Whether another program seems to have the file open.

    Windows refuses such a file in the same words as a forbidden one.
    """
    return isinstance(error, PermissionError) and os.path.isfile(path) and os.access(path, access)  # noqa: PTH113


def sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


def write_in_steps(path: Path, pieces: Iterable[bytes]) -> Work[None]:
    """Writes a file a piece at a time. If it is dropped part-way, it leaves nothing behind.

    It syncs as it goes, so that no one step is long.
    """
    with replacing(path) as file:
        synced = 0
        for piece in pieces:
            file.write(piece)
            if file.tell() - synced > MEGABYTE:
                sync(file)
                synced = file.tell()
            yield


def file_stem(name: str) -> str:
    """A name that is safe in a file's name on every system."""
    stem = " ".join(re.sub(r"[^\w'(), -]", " ", name).split())[:60].strip()
    is_windows_device = re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem, re.IGNORECASE)
    if is_windows_device:
        return f"{stem}_"
    return stem or "Untitled"


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    """The first of 'stem', 'stem 2', 'stem 3' and so on that no file in the folder has."""
    path = folder / f"{stem}{suffix}"
    number = 1
    while path.exists():
        number += 1
        path = folder / f"{stem} {number}{suffix}"
    return path


def is_same_file(one: Path | None, other: Path | None) -> bool:
    """Whether both paths lead to one file.

    On macOS and Windows, one file answers to names that differ in case or in their accents.
    """
    if one is None or other is None:
        return False
    try:
        return one.samefile(other)
    except (OSError, ValueError):
        return os.path.realpath(one) == os.path.realpath(other)


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BonecastError(f"{folder}: cannot be made ({cause(error)}).") from error


def cause(error: Exception) -> str:
    """The system's reason for an error, in lower case, to go inside a message."""
    return str(getattr(error, "strerror", None) or error).lower()
