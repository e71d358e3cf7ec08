"""Making Chromium and Playwright's driver trust a private certificate authority, for one launch.

Chromium has no flag for that: those that look like one turn the checks off. On Linux it trusts what the NSS database
in its home folder holds, so it gets a home folder of its own, written with the NSS library that it brings along.
Elsewhere it asks the system's keychain.
"""

import ctypes
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .trouble import Blocked

_CERTIFICATE = re.compile(r"-----BEGIN CERTIFICATE-----[A-Za-z0-9+/=\s]+-----END CERTIFICATE-----")
_DRIVERS_VARIABLE = "NODE_EXTRA_CA_CERTS"


def read_certificates(path: Path) -> list[str]:
    """The PEM blocks in a file, whatever else it holds and however it was saved."""
    try:
        with path.open("rb") as file:
            text = file.read(2_000_000).replace(b"\0", b"").decode("ascii", "ignore")
    except OSError as error:
        raise Blocked(f"target.ca_file names {path}, which cannot be read ({error.strerror})") from None
    if not (found := _CERTIFICATE.findall(text)):
        raise Blocked(f"target.ca_file names {path}, which holds no certificate in PEM form")
    return ["".join(f"{line.strip()}\n" for line in block.splitlines() if line.strip()) for block in found]


@contextmanager
def trusting(ca_file: Path | None) -> Iterator[dict[str, Any]]:
    """Enter before Playwright starts. Gives options to launch Chromium with."""
    if ca_file is None:
        yield {}
        return
    certificates, usual = read_certificates(ca_file), os.environ.get(_DRIVERS_VARIABLE)
    with tempfile.TemporaryDirectory(prefix="surveyor-", ignore_cleanup_errors=True) as home:
        (bundle := Path(home, "authorities.pem")).write_text("".join(certificates), encoding="ascii")
        options = {}
        if sys.platform == "linux":
            _write_database(Path(home, ".pki", "nssdb"), certificates)
            options["env"] = {"XAUTHORITY": str(Path.home() / ".Xauthority"), **os.environ, "HOME": home}
        os.environ[_DRIVERS_VARIABLE] = str(bundle)
        try:
            yield options
        finally:
            del os.environ[_DRIVERS_VARIABLE]
            os.environ.update({_DRIVERS_VARIABLE: usual} if usual else {})


def _write_database(folder: Path, certificates: list[str]) -> None:
    """What `certutil -A -t CP,,` does, without needing it installed."""
    try:
        nss, mime = ctypes.CDLL("libnss3.so"), ctypes.CDLL("libsmime3.so")
    except OSError:
        raise Blocked("target.ca_file needs the NSS library (libnss3), and it is not installed") from None
    pointer = ctypes.c_void_p
    nss.PK11_GetInternalKeySlot.restype = nss.CERT_GetDefaultCertDB.restype = pointer
    mime.CERT_DecodeCertFromPackage.restype = pointer
    folder.mkdir(parents=True)
    if nss.NSS_InitReadWrite(b"sql:" + bytes(folder)):
        raise Blocked("a certificate database for target.ca_file could not be made")
    slot, trust = pointer(nss.PK11_GetInternalKeySlot()), (ctypes.c_uint * 3)()
    try:
        nss.PK11_InitPin(slot, None, b"")
        nss.CERT_DecodeTrustString(trust, b"CP,,")
        for number, pem in enumerate(certificates, 1):
            if not (certificate := pointer(mime.CERT_DecodeCertFromPackage(pem.encode(), len(pem)))):
                raise Blocked(f"certificate {number} of target.ca_file is damaged")
            failed = nss.PK11_ImportCert(slot, certificate, ctypes.c_ulong(0), b"private %d" % number, False)
            failed = failed or nss.CERT_ChangeCertTrust(pointer(nss.CERT_GetDefaultCertDB()), certificate, trust)
            nss.CERT_DestroyCertificate(certificate)
            if failed:
                raise Blocked(f"certificate {number} of target.ca_file could not be trusted")
    finally:
        nss.PK11_FreeSlot(slot)
        nss.NSS_Shutdown()
