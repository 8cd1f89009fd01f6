"""What a host sets, in the environment or in a `.env` file."""

import io
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv.parser import parse_stream
from platformdirs import user_data_path

from bot.formats.text import decode
from bot.host.faults import Fault
from bot.rules import Refusal, either, limits

TOKEN = "DISCORD_TOKEN"
DATABASE = "LAIRKEEPER_DB"
SHARD_COUNT = "LAIRKEEPER_SHARD_COUNT"
SHARDS = "LAIRKEEPER_SHARDS"
SERVER_MIB = "LAIRKEEPER_SERVER_MIB"
EXPORT_MIB = limits.IMPORT_SETTING
HOST_SETTINGS = (TOKEN, DATABASE, SHARD_COUNT, SHARDS, SERVER_MIB, EXPORT_MIB)

_ENV_NAMES = (".env", ".env.txt")  # Notepad adds the ending, and Windows hides it
_CHECKOUT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Config:
    """A host's settings."""

    token: str = field(repr=False)
    database: Path
    shard_count: int | None  # None leaves it to Discord
    shards: list[int] | None  # None is all of them
    server_mib: int | None  # None is no quota
    export_mib: int
    env_file: Path | None

    def require_token(self) -> str:
        """The bot's token, or a `Fault` if it is missing or has an odd character in it."""
        if not self.token:
            raise Fault(
                f"{TOKEN} is not set.",
                f"Copy your bot's token from the Bot page of the Discord Developer Portal, and put "
                f"{TOKEN}=that-token in {self.env_file or Path('.env').resolve()}",
            )
        if not re.fullmatch(r"[!-~]+", self.token):
            raise Fault(
                f"{TOKEN} has a space or an odd character in it.", "Paste the token again, by itself."
            )
        return self.token


def data_folder() -> Path:
    """Where this system keeps the user's data for Lairkeeper."""
    return user_data_path("lairkeeper", appauthor=False)


def load_config() -> Config:
    """Read the host's settings, and raise a `Fault` for a bad one.

    The environment wins over `.env`, which is looked for in the working folder and then the checkout.
    """
    candidates = (folder / name for folder in (Path.cwd(), _CHECKOUT) for name in _ENV_NAMES)
    env_file = next(filter(os.path.isfile, candidates), None)
    written = _read_env_file(env_file) if env_file else {}
    values = {name: os.environ.get(name, "").strip() or written.get(name, "") for name in HOST_SETTINGS}
    token = values[TOKEN].removeprefix("Bot ")
    server_mib = _mebibytes(values, SERVER_MIB, "one server may store", "no quota")
    export_mib = _mebibytes(values, EXPORT_MIB, "an imported campaign may hold", str(limits.IMPORT_MIB))
    database = _database(values[DATABASE])
    return Config(token, database, *_shards(values), server_mib, export_mib or limits.IMPORT_MIB, env_file)


def _read_env_file(path: Path) -> dict[str, str]:
    try:
        text = decode(path.read_bytes(), as_written=True)
    except (OSError, Refusal) as error:
        raise Fault(
            f"{path} cannot be read: {error}", "Save it as plain text that this user may read."
        ) from error
    values = {}
    # The line is named and never quoted, since it may hold the token.
    for binding in parse_stream(io.StringIO(text, newline=None)):
        source, line = binding.original
        line += source.removesuffix(source.lstrip()).count("\n")
        where = f"Line {line} of {path}"
        name = (binding.key or "").upper()
        if binding.error or (name and binding.value is None):
            raise Fault(f"{where} is not a setting.", "Write each as NAME=value, and start a comment with #.")
        if name.startswith("LAIRKEEPER_") and name not in HOST_SETTINGS:
            raise Fault(
                f"{where} sets something unknown.", f"The settings are {either(HOST_SETTINGS, 'and')}."
            )
        values[name] = (binding.value or "").strip()
    return values


def _database(typed: str) -> Path:
    if re.search(r"[\x00-\x1f]", typed):
        raise Fault(
            f"{DATABASE} has a backslash inside double quotes, which changes its meaning.",
            "Write the path without quotes.",
        )
    # A relative path is taken from the data folder, so that the working folder never changes the database.
    return data_folder() / Path(os.path.expandvars(typed or "lairkeeper.db")).expanduser()


def _shards(values: Mapping[str, str]) -> tuple[int | None, list[int] | None]:
    if not values[SHARD_COUNT] and not values[SHARDS]:
        return None, None
    if not re.fullmatch(r"[1-9][0-9]{0,4}", values[SHARD_COUNT]):
        raise Fault(
            f"{SHARD_COUNT} must be the number of shards on all hosts together.",
            f"Give a number from 1 up, or leave both it and {SHARDS} empty.",
        )
    count = int(values[SHARD_COUNT])
    if not values[SHARDS]:
        return count, None
    span = re.fullmatch(r"([0-9]{1,5})(?:\s*[-–]\s*([0-9]{1,5}))?", values[SHARDS])
    if not span or not int(span[1]) <= (last := int(span[2] or span[1])) < count:
        raise Fault(
            f"{SHARDS} must be one shard or a range of them, from 0 to {count - 1}.",
            f"For example, {SHARDS}=0-{count - 1} is all of them.",
        )
    return count, list(range(int(span[1]), last + 1))


def _mebibytes(values: Mapping[str, str], name: str, what: str, usual: str) -> int | None:
    if not (typed := values[name]):
        return None
    # Twelve digits of MiB, in bytes, still fit one of SQLite's integers.
    if not re.fullmatch(r"[1-9][0-9]{0,11}", typed):
        raise Fault(
            f"{name} must be the whole number of MiB that {what}.",
            f"Give a number from 1 up in digits alone, such as 200, or leave it empty for {usual}.",
        )
    return int(typed)
