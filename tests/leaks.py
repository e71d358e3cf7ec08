"""Searching files for a secret, however it is spelt or packed. It shares no code with what keeps secrets out."""

import base64
import gzip
import io
import re
import zipfile
from contextlib import suppress
from urllib.parse import unquote_to_bytes

_PACKED = re.compile(rb"(?:UEsDB|H4sI)[A-Za-z0-9+/]+")  # A zip or a gzip, in base64.


def needles(secret):
    """Of its longest run of letters and digits, which no address, form, JSON or HTML spells differently."""
    core = max(re.findall(r"[A-Za-z0-9]+", secret), key=len)
    assert len(core) >= 9, "A shorter one could be met by chance."
    plain = core.encode()
    found = {plain, core.lower().encode(), plain.hex().encode(), plain.hex().upper().encode()}
    found |= {core.encode("utf-16-le")[:-1]}  # Without its last zero, it is in either byte order.
    for start in range(3):  # Wherever it stands in a longer text, one of these begins a group of three bytes.
        whole = plain[start : start + (len(plain) - start) // 3 * 3]
        found |= {base64.b64encode(whole), base64.urlsafe_b64encode(whole)}
    return found


def layers(name, data):
    """A file, and all that is packed in it."""
    yield name, data
    if data.startswith(b"PK\3\4"):
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(data)) as archive:
            for member in archive.namelist():
                yield from layers(f"{name}!{member}", archive.read(member))
    elif data.startswith(b"\x1f\x8b"):
        with suppress(OSError, EOFError):
            yield from layers(f"{name}!gzip", gzip.decompress(data))
    else:
        for packed in _PACKED.findall(data):
            yield from layers(
                f"{name}!base64", base64.b64decode(packed[: -1 if len(packed) % 4 == 1 else None] + b"==")
            )


def unpacked(folder):
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            yield from layers(path.relative_to(folder).as_posix(), path.read_bytes())


def leaks(files, secrets):
    """Pairs of a file's name and a secret's name. A secret in the name itself counts."""
    sought = {kind: needles(secret) for kind, secret in secrets.items()}
    found = []
    for name, data in files:
        seen = name.encode() + data + unquote_to_bytes(data)
        found += [(name, kind) for kind, spellings in sought.items() if any(one in seen for one in spellings)]
    return found
