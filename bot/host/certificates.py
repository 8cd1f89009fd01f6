"""Why Discord's certificate was not trusted."""

import platform
import ssl
import sys
from pathlib import Path

from bot.host.faults import MAY_PASS, Fault


def certificate_fault(error: Exception) -> Fault:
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
