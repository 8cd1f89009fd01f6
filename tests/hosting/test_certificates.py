"""Logging in to a loopback server whose certificate nobody has signed."""

import asyncio
import os
import shutil
import ssl
import subprocess

import aiohttp
import discord
import pytest

from bot.host.faults import MAY_PASS, NEEDS_A_PERSON
from bot.host.running import _explain
from tests.support.loopback import TOKEN

pytestmark = pytest.mark.skipif(
    os.name == "nt" or not shutil.which("openssl"), reason="needs openssl, and no system store"
)


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificate")
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=loopback -keyout key.pem -out cert.pem"
    subprocess.run(command.split(), cwd=folder, check=True)
    return folder / "cert.pem"


@pytest.fixture
async def error(certificate, tmp_path, monkeypatch):
    """What the library raises. Afterwards, Python finds no root certificates."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, certificate.with_name("key.pem"))
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", 0, ssl=context) as server:
        port = server.sockets[0].getsockname()[1]
        monkeypatch.setattr(discord.http.Route, "BASE", f"https://127.0.0.1:{port}")
        async with discord.Client(intents=discord.Intents.none()) as client:
            with pytest.raises(aiohttp.ClientError) as raised:
                await client.login(TOKEN)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "roots.pem"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    return raised.value


@pytest.mark.parametrize(
    ("system", "words"), [("Darwin", "Install Certificates.command"), ("Linux", "ca-certificates")]
)
async def test_a_python_with_no_certificates_is_told_how_to_get_them(error, monkeypatch, system, words):
    monkeypatch.setattr("platform.system", lambda: system)
    fault = _explain(error)
    cause, remedy = str(fault).splitlines()
    assert "no root certificates" in cause
    assert words in remedy
    assert fault.code == NEEDS_A_PERSON


@pytest.mark.parametrize("roots", ["roots.pem", "0123abcd.0"])
async def test_a_python_that_has_some_gives_the_reason_and_may_try_again(error, certificate, tmp_path, roots):
    shutil.copy(certificate, tmp_path / roots)
    fault = _explain(error)
    assert "signed certificate" in str(fault).splitlines()[0]
    assert fault.code == MAY_PASS
