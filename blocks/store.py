"""Where results and evidence are shared: a bucket on S3, or a folder."""

import hashlib
import secrets
from pathlib import Path
from typing import Self

from prefect.blocks.core import Block
from pydantic import Field, SecretStr

from ..core.errors import SurveyorError
from ..core.team import LinkHours, Place, Service, StoreConfig
from .saved import saved
from .shelves import Bucket, Folder, Shelf


class EvidenceStore(Block):
    """Keeps runs and their evidence by the hash of their content, and carries the shares of a split run.

    Example:
        ```python
        from surveyor.blocks import EvidenceStore

        EvidenceStore(url="s3://BUCKET/surveyor", key_id="ID", secret_key="KEY").save("evidence")
        ```
    """

    _block_type_name = "Surveyor Evidence Store"

    url: Place = Field(description="s3://BUCKET/PREFIX, or a folder that every worker sees.")
    endpoint: Service | None = Field(default=None, description="For a store that is not Amazon's.")
    region: str | None = Field(default=None, description="The bucket's.")
    key_id: SecretStr | None = Field(default=None, description="Without keys, boto3 looks in its usual places.")
    secret_key: SecretStr | None = Field(default=None, description="Goes with the key's id.")
    link_hours: LinkHours = Field(default=24, description="How long a link to a report works.")

    @classmethod
    def configured(cls, config: StoreConfig, project: Path) -> Self:
        if config.block:
            return saved(cls, config.block)
        assert config.url
        place = config.url if "://" in config.url else str(project / Path(config.url).expanduser())
        return cls(**config.model_dump(exclude={"block", "url"}), url=place)

    def open(self) -> "Store":
        if not self.url.startswith("s3://"):
            return Store(Folder(Path(self.url)), self.link_hours)
        keys = [key.get_secret_value() if key else None for key in (self.key_id, self.secret_key)]
        return Store(Bucket(self.url, self.endpoint, self.region, *keys), self.link_hours)


class Store:
    def __init__(self, shelf: Shelf, link_hours: float) -> None:
        self.shelf = shelf
        self._link_seconds = max(1, round(link_hours * 3600))

    def put(self, data: bytes, key: str = "") -> str:
        """Gives its SHA-256, which is also its key unless one is given. What is there already is not sent again."""
        sha256 = hashlib.sha256(data).hexdigest()
        if not self.shelf.has(key := key or f"objects/{sha256}"):
            self.shelf.write(key, data)
        return sha256

    def get(self, sha256: str, key: str = "") -> bytes:
        data = self.shelf.read(key or f"objects/{sha256}") if sha256.isalnum() else None
        if data is None or hashlib.sha256(data).hexdigest() != sha256:
            raise SurveyorError("store_damaged", f"The store's object {sha256[:12]} is gone, or has been altered.")
        return data

    def claim(self, key: str, name: str) -> bool:
        """Whether the key is this claimant's. Only the first gets it, and asking again gives the same answer."""
        self.shelf.create(key, name.encode())
        return self.shelf.read(key) == name.encode()

    def require_claims(self) -> None:
        key = f"orders/{secrets.token_hex()}"
        claims = [self.claim(key, name) for name in ("first", "second")]
        self.shelf.delete(key)
        if claims != [True, False]:
            message = "The store ignores If-None-Match, so it could not keep two workers from doing one thing."
            raise SurveyorError("store_unreachable", message, then="edit surveyor.yaml")

    def link(self, sha256: str, name: str) -> str:
        return self.shelf.link(f"objects/{sha256}", self._link_seconds, name)
