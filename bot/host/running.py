"""`lairkeeper run`: the bot's process from its start to a clean stop, its log, and why it failed."""

import asyncio
import gc
import logging
import platform
import re
import signal
import ssl
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import aiohttp
import discord

from bot.client import Lairkeeper
from bot.host.config import SHARD_COUNT, SHARDS, TOKEN, Config
from bot.host.faults import MAY_PASS, Fault, database_faults, table_faults

log = logging.getLogger(__name__)

_SWITCH_SECONDS = 0.0005
_OBJECTS_A_COLLECTION = 10_000  # more than a busy moment holds, most of which needs no collecting
_THREADS = 32
_BAD_TOKEN = 4004
_BAD_SHARDS = (4010, 4011)
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_UNREACHABLE = (aiohttp.ClientError, OSError, discord.DiscordServerError, discord.GatewayNotFound)

# An interaction's token is part of its address, and lets its holder speak as the bot for 15 minutes.
_ADDRESS_TOKEN = re.compile(r"(/(?:interactions|webhooks)/[0-9]+/)[\w.=-]+")


class _Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", "%Y-%m-%d %H:%M:%S", style="{")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        """The record as text, with the bot's token and any interaction's taken out."""
        return _ADDRESS_TOKEN.sub(r"\1[token]", super().format(record).replace(self._token, "[token]"))


def start_logging(token: str) -> None:
    """Send the log and Python's warnings to standard error, with no token in them."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for name in ("bot", "discord.gateway"):
        logging.getLogger(name).setLevel(logging.INFO)
    logging.captureWarnings(True)


def certificate_fault(error: Exception) -> Fault:
    """Explain a certificate that was not trusted, by whether this Python has any root certificates."""
    if _has_certificates():
        # A clock that is not yet set, or a network's sign-in page, may come right by itself.
        return Fault(
            f"Discord's certificate was not trusted: {getattr(error, 'verify_message', error)}.",
            "Check this machine's date, that its root certificates are up to date, "
            "and that no proxy or antivirus intercepts HTTPS.",
            MAY_PASS,
        )
    if platform.system() == "Darwin":
        folder = f"/Applications/Python {sys.version_info.major}.{sys.version_info.minor}"
        remedy = f"Double-click Install Certificates.command in {folder}, then start again."
    else:
        remedy = "Install the system's ca-certificates package, then start again."
    return Fault("This Python has no root certificates, so it cannot check that Discord is Discord.", remedy)


def _has_certificates() -> bool:
    # Those in a folder are loaded only when one is needed, so the count leaves them out.
    folder = ssl.get_default_verify_paths().capath
    loaded = ssl.create_default_context().cert_store_stats()["x509"]
    return bool(loaded or (folder and any(Path(folder).glob("*.0"))))


def run(config: Config) -> None:
    """Serve Discord until a signal says to stop. Any failure comes out as a `Fault`."""
    start_logging(config.require_token())
    try:
        asyncio.run(_serve(config))
    except Fault:
        raise
    except Exception as error:
        raise _explain(error) from error


async def _serve(config: Config) -> None:
    stop = _stop_on_signals()
    async with Lairkeeper(
        config.database,
        server_mib=config.server_mib,
        export_mib=config.export_mib,
        shard_count=config.shard_count,
        shard_ids=config.shards,
    ) as bot:
        with table_faults(), database_faults(config.database):
            await bot.open_store()
        connected = asyncio.create_task(_connect(bot, config))
        stopped = asyncio.create_task(stop.wait())
        await asyncio.wait([connected, stopped], return_when=asyncio.FIRST_COMPLETED)
        if connected.done():
            connected.result()
        log.info("Stopping, once what is in flight has been answered")
        connected.cancel()


async def _connect(bot: Lairkeeper, config: Config) -> None:
    await bot.login(config.token)
    assert bot.application_id
    invite = discord.utils.oauth_url(bot.application_id, permissions=discord.Permissions.none())
    print(f"Logged in as {bot.user}, with {len(bot.tree.get_commands())} commands. Ctrl+C stops it.")
    print(f"Campaigns are kept in {config.database}")
    print(f"Invite it to a server: {invite}")
    _favour_the_event_loop()
    await bot.connect()


def _favour_the_event_loop() -> None:
    # One answer gives up the interpreter dozens of times, and a bulk job may keep it this long each time.
    sys.setswitchinterval(_SWITCH_SECONDS)
    # A full collection stops every thread. What is loaded by now stays for good, and need not be looked at.
    gc.collect()
    gc.freeze()
    # What was in flight at one collection is garbage by the next, and should not wait for ten more.
    gc.set_threshold(_OBJECTS_A_COLLECTION, 0, 1)
    # Each user may have one thread for an undo or the like, so the default few would soon be taken.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))


def _stop_on_signals() -> asyncio.Event:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def ask_to_stop() -> None:
        stop.set()
        # A second one ends it at once, which loses nothing answered.
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)

    for number in _STOP_SIGNALS:
        try:
            loop.add_signal_handler(number, ask_to_stop)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(ask_to_stop))
    return stop


def _explain(error: Exception) -> Fault:
    closed_with = error.code if isinstance(error, discord.ConnectionClosed) else None
    if isinstance(error, discord.LoginFailure) or closed_with == _BAD_TOKEN:
        return Fault(
            f"Discord rejected {TOKEN}.",
            "Press Reset Token on the Bot page of the Discord Developer Portal, and put the new one in .env",
        )
    if closed_with in _BAD_SHARDS:
        return Fault(
            "Discord rejected the shard settings.",
            f"Raise {SHARD_COUNT}, or leave both it and {SHARDS} empty.",
        )
    if closed_with or isinstance(error, discord.PrivilegedIntentsRequired):
        return Fault("Discord no longer accepts this release's way of connecting.", "Upgrade Lairkeeper.")
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return certificate_fault(error.certificate_error)
    if isinstance(error, _UNREACHABLE):
        return Fault(
            f"Discord could not be reached ({type(error).__name__}).",
            "Check this machine's connection, then start again.",
            MAY_PASS,
        )
    # Logged and not left to Python, whose own traceback would not be cleared of the token.
    log.critical("The bot has stopped", exc_info=error)
    return Fault("Lairkeeper stopped on an unexpected error.", "The lines above say where.", MAY_PASS)
