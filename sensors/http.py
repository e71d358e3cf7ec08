"""Whether anything answers at an address."""

import http.client
import ssl
from urllib.parse import quote, urlsplit

from ..core.errors import SurveyorError, TransientError

_TIMEOUT_S = 15


def status_of(url: str) -> int:
    """The status of one GET, sent directly as the browser's are, with no redirect followed."""
    parts = urlsplit(url)
    kind = http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection
    connection = kind(parts.hostname or "", parts.port, timeout=_TIMEOUT_S)
    try:
        connection.request("GET", _ascii((parts.path or "/") + (f"?{parts.query}" if parts.query else "")))
        return connection.getresponse().status
    except ssl.SSLError as error:
        raise SurveyorError("target_unreachable", f"No secure connection to {url}: {error.reason}.", url=url) from None
    except (OSError, http.client.HTTPException) as error:
        cause = getattr(error, "strerror", None) or str(error) or type(error).__name__
        raise TransientError(
            "target_unreachable",
            f"Nothing answers at {url} ({cause}). Start the application, or mend target.url.",
            url=url,
        ) from None
    finally:
        connection.close()


def _ascii(path: str) -> str:
    return quote(path, safe="%/?&=:;@+,!$'()*")
