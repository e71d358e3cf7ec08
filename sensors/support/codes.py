"""Time-based one-time codes. A server may refuse a code that it has seen, so none is given out twice."""

import hashlib
import time
import warnings
from contextlib import suppress
from pathlib import Path

from pyotp import parse_uri
from pyotp.totp import TOTP

_MAX_PERIOD_S = 120


def read_totp(secret: str) -> TOTP:
    """From the key as applications show it, or an otpauth:// address. Raises a ValueError that doesn't quote it."""
    with suppress(ValueError), warnings.catch_warnings(action="ignore"):  # Its length is the application's choice.
        text = secret.strip()
        totp = parse_uri(text) if text.startswith("otpauth:") else TOTP("".join(text.split()))
        if isinstance(totp, TOTP) and totp.byte_secret() and 0 < totp.interval <= _MAX_PERIOD_S:
            return totp
    raise ValueError("is neither a base32 key nor an otpauth://totp address")


def unused_code(totp: TOTP, account: str, folder: Path) -> str:
    """Waits for the next period if need be. An empty file claims a period, for other processes to see too."""
    name = f"code-{hashlib.sha256(account.encode()).hexdigest()[:12]}"
    while True:
        period, elapsed = divmod(time.time(), totp.interval)
        if elapsed < totp.interval * 0.9:  # Otherwise it would expire on its way.
            with suppress(FileExistsError):
                (claim := folder / f"{name}-{period:.0f}").touch(exist_ok=False)
                for earlier in set(folder.glob(f"{name}-*")) - {claim}:
                    earlier.unlink(missing_ok=True)
                return totp.generate_otp(int(period))
        time.sleep(totp.interval - elapsed)
