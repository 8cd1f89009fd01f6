"""A whole campaign as one file: its documents and a format version, as JSON that is gzipped when large."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator, Mapping

import msgspec
from msgspec import Raw, Struct

from bot.formats.text import decode
from bot.formats.versions import current_version, upgrade
from bot.rules import Refusal, limits

Documents = Iterator[tuple[str, bytes]]
_FORMAT = "lairkeeper-campaign"
_GZIP_MAGIC = b"\x1f\x8b"
_LARGEST_PLAIN = 1024 * 1024
_FIRST_LINE = re.compile(
    rb'\{"format":"%b","version":([1-9][0-9]{0,8}),"documents":\{\r?\n' % _FORMAT.encode()
)
_LONGEST_LINE = 17 * 1024 * 1024
# Each document costs memory whatever its size, and no campaign has many that are very small.
_FEW_DOCUMENTS, _BYTES_A_DOCUMENT = 100_000, 96
_LARGEST_REWRITTEN, _MOST_FIELDS = 32 * 1024 * 1024, 500_000
_TOO_TANGLED = (
    "That export is cut short or has been laid out anew. Such a file can have at most "
    f"{_MOST_FIELDS:,} fields and {_LARGEST_REWRITTEN // 2**20} MiB. Use the one that /campaign export gave."
)
_NOT_OURS = (
    "That is not a file from /campaign export. For a table use /table import, and for a map /hex import."
)


class _Export(Struct, frozen=True):
    format: str
    version: int
    documents: dict[str, Raw]


def write_export(documents: Mapping[str, bytes]) -> tuple[str, bytes]:
    """The file's extension and its bytes. Each document has a line, so that two exports can be compared."""
    if sum(map(len, _lines(documents))) <= _LARGEST_PLAIN:
        return "json", b"".join(_lines(documents))
    packed = io.BytesIO()
    with io.BufferedWriter(
        gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0), _LARGEST_PLAIN
    ) as file:
        file.writelines(_lines(documents))
    return "json.gz", packed.getvalue()


def _lines(documents: Mapping[str, bytes]) -> Iterator[bytes]:
    yield b'{"format":"%b","version":%d,"documents":{\n' % (_FORMAT.encode(), current_version())
    for number, (key, value) in enumerate(documents.items()):
        yield b"%b%b:%b" % (b",\n" if number else b"", msgspec.json.encode(key), value)
    yield b"\n}}\n"


def is_export(data: bytes) -> bool:
    """Whether a file starts as an export does. A gzipped one is not recognised."""
    return _FORMAT.encode() in data[:200]


def read_export(data: bytes, most_bytes: int = limits.IMPORT_MIB * 2**20) -> Documents:
    """An export's documents, in today's format."""
    try:
        version, documents = _read_lines(data) if _is_as_written(data, most_bytes) else _read_whole(data)
        if version > current_version():
            raise Refusal(
                f"That export has format version {version}, and this bot reads up to {current_version()}. "
                "Ask its host to upgrade Lairkeeper."
            )
        if version < current_version():
            whole = dict(documents)
            upgrade(whole, version)
            documents = ((key, whole.pop(key)) for key in list(whole))
        yield from documents
    except (OSError, EOFError, zlib.error) as error:
        raise Refusal("That export is damaged or cut short: it will not unpack.") from error
    except (msgspec.DecodeError, RecursionError, ValueError) as error:
        raise Refusal(f"That export is damaged or cut short: {error}.") from error


def _open(data: bytes) -> io.BufferedIOBase:
    return gzip.GzipFile(fileobj=io.BytesIO(data)) if data.startswith(_GZIP_MAGIC) else io.BytesIO(data)


def _is_as_written(data: bytes, most_bytes: int) -> bool:
    """Whether it still has a document to a line. Its size is checked on the way, and nothing is kept."""
    file, size, count, last = _open(data), 0, 0, b""
    as_written = bool(_FIRST_LINE.fullmatch(file.readline(_LONGEST_LINE)))
    while line := file.readline(_LONGEST_LINE):
        size, count = size + len(line), count + 1
        if size > most_bytes:
            raise limits.over_import_limit("Unpacked, that export", most_bytes)
        if len(line) == _LONGEST_LINE and line.startswith(b'"'):
            raise Refusal(
                f"That export is damaged: a document is over {_LONGEST_LINE // 2**20} MiB, the limit."
            )
        as_written = as_written and (line.startswith(b'"') or line.strip() in (b"", b"}}"))
        last = line
    if as_written and count > _FEW_DOCUMENTS + size // _BYTES_A_DOCUMENT:
        raise Refusal(f"That export is damaged: it has {count:,} documents, too many for its size.")
    return as_written and last.strip() == b"}}"


def _read_lines(data: bytes) -> tuple[int, Documents]:
    file = _open(data)
    header = _FIRST_LINE.fullmatch(file.readline())
    assert header

    def documents() -> Documents:
        for line in filter(lambda line: line.startswith(b'"'), file):
            key, colon, value = line.rstrip().removesuffix(b",").partition(b'":')
            yield msgspec.json.decode(key + colon[:1], type=str), value

    return int(header[1]), documents()


def _read_whole(data: bytes) -> tuple[int, Documents]:
    """An export's version and documents, from a file that an editor has laid out or encoded anew."""
    data = _open(data).read(_LARGEST_REWRITTEN + 1)
    if _FORMAT.encode() not in data.replace(b"\0", b""):
        raise Refusal(_NOT_OURS)
    if len(data) > _LARGEST_REWRITTEN or data.count(b":") > _MOST_FIELDS:
        raise Refusal(_TOO_TANGLED)
    export = msgspec.json.decode(decode(data, as_written=True), type=_Export)
    if export.format != _FORMAT or export.version < 1:
        raise Refusal(_NOT_OURS)
    return export.version, ((key, bytes(value)) for key, value in export.documents.items())
