"""A whole campaign as one file: its documents and a format version, as JSON that is gzipped when large."""

import gzip
import io
import zlib
from collections.abc import Mapping

import msgspec
from msgspec import Raw, Struct

from bot.formats.text import decode
from bot.formats.versions import current_version, upgrade
from bot.rules import limits
from bot.rules.errors import Refusal

_FORMAT = "lairkeeper-campaign"
_GZIP_MAGIC = b"\x1f\x8b"
_LARGEST_PLAIN = 1024 * 1024
_TOO_LARGE = f"A campaign can hold at most {limits.CAMPAIGN_BYTES // 2**20} MiB once unpacked."
_NOT_OURS = (
    "That is not a file from /campaign export. For a table use /table import, and for a map /hex import."
)


class _Export(Struct, frozen=True):
    format: str
    version: int
    documents: dict[str, Raw]


def write_export(documents: Mapping[str, bytes]) -> tuple[str, bytes]:
    """The file's extension and its bytes. Each document has a line, so that two exports can be compared."""
    rows = b",\n".join(b"%b:%b" % (msgspec.json.encode(key), value) for key, value in documents.items())
    data = b'{"format":"%b","version":%d,"documents":{\n%b\n}}\n' % (
        _FORMAT.encode(),
        current_version(),
        rows,
    )
    if len(data) > limits.CAMPAIGN_BYTES:
        raise Refusal(f"{_TOO_LARGE} This one is larger, so it could not be imported again.")
    return ("json", data) if len(data) <= _LARGEST_PLAIN else ("json.gz", gzip.compress(data, 6, mtime=0))


def is_export(data: bytes) -> bool:
    return _FORMAT.encode() in data[:200]


def read_export(data: bytes) -> dict[str, bytes]:
    """An export's documents, in today's format."""
    if data.startswith(_GZIP_MAGIC):
        data = _unpack(data)
    text = decode(data)
    try:
        export = msgspec.json.decode(text, type=_Export)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        if _FORMAT not in text[:200]:
            raise Refusal(_NOT_OURS) from error
        raise Refusal(f"That export is damaged or cut short: {error}.") from error
    if export.format != _FORMAT or export.version < 1:
        raise Refusal(_NOT_OURS)
    if export.version > current_version():
        raise Refusal(
            f"That export has format version {export.version}, and this bot reads up to {current_version()}. "
            "Ask its host to upgrade Lairkeeper."
        )
    return {key: upgrade(key, bytes(value), export.version) for key, value in export.documents.items()}


def _unpack(data: bytes) -> bytes:
    unpacked = io.BytesIO()
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as packed:
            while chunk := packed.read(_LARGEST_PLAIN):
                if not unpacked.tell() and _FORMAT not in decode(chunk[:400]):
                    raise Refusal(_NOT_OURS)
                unpacked.write(chunk)
                if unpacked.tell() > limits.CAMPAIGN_BYTES:
                    raise Refusal(_TOO_LARGE)
    except (OSError, EOFError, zlib.error) as error:
        raise Refusal("That export is damaged or cut short: it will not unpack.") from error
    return unpacked.getvalue()
