"""What a host sets, in the environment or in a `.env` file."""

import os
from pathlib import Path

from dotenv import dotenv_values
from msgspec import Struct
from platformdirs import user_data_path


class Config(Struct, frozen=True):
    token: str
    database: Path


def data_folder() -> Path:
    return user_data_path("lairkeeper", appauthor=False)


def load_config() -> Config:
    """The environment wins over `.env`, which is looked for in the working folder and then the checkout."""
    folders = (Path.cwd(), Path(__file__).resolve().parent.parent)
    env_file = next((folder / ".env" for folder in folders if (folder / ".env").is_file()), None)
    values = (dotenv_values(env_file, encoding="utf-8-sig") if env_file else {}) | dict(os.environ)
    # A relative path is taken from the data folder, so that the working folder never changes the database.
    database = data_folder() / Path(values.get("LAIRKEEPER_DB") or "lairkeeper.db").expanduser()
    return Config((values.get("DISCORD_TOKEN") or "").strip(), database)
