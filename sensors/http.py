"""Whether anything answers at the target's address."""

import http.client
import ssl

from ..core.config import Config
from ..core.errors import SurveyorError, TransientError
from .support.application import status_at
from .support.settings import Settings


def status_of(target: Config | str) -> int:
    """The status of one GET, with a configuration's headers, gate and certificate authority."""
    settings = Settings.of({"target": {"url": target}} if isinstance(target, str) else target.model_dump())
    url = settings.url
    try:
        return status_at(settings)
    except ssl.SSLCertVerificationError as error:
        hint = "Check target.ca_file" if settings.ca_file else "Name a private authority in target.ca_file"
        message = f"The certificate of {url} was refused: {error.verify_message.rstrip('.')}. {hint}."
        raise SurveyorError("target_unreachable", message, url=url) from None
    except ssl.SSLError as error:
        raise SurveyorError("target_unreachable", f"No secure connection to {url}: {error.reason}.", url=url) from None
    except (OSError, http.client.HTTPException) as error:
        cause = getattr(error, "strerror", None) or str(error) or type(error).__name__
        raise TransientError(
            "target_unreachable",
            f"Nothing answers at {url} ({cause}). Start the application, or mend target.url.",
            url=url,
        ) from None
