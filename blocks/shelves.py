"""Bytes by their keys, in a bucket or in a folder."""

import mimetypes
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from ..core.errors import SurveyorError
from ..core.files import write_bytes


class Shelf(Protocol):
    def read(self, key: str) -> bytes | None: ...

    def has(self, key: str) -> bool: ...

    def write(self, key: str, data: bytes) -> None: ...

    def create(self, key: str, data: bytes) -> None:
        """Does nothing if the key is taken, however many try at once."""

    def delete(self, key: str) -> None: ...

    def names(self, folder: str) -> list[str]: ...

    def link(self, key: str, seconds: int, name: str) -> str: ...


class Bucket:
    def __init__(self, url: str, *access: str | None) -> None:
        """`access` is the endpoint, the region, the key's id and the secret key."""
        self._bucket, _, prefix = url.removeprefix("s3://").partition("/")
        self._prefix = f"{prefix.strip('/')}/".removeprefix("/")
        self._url, self._access = url, access

    @contextmanager
    def _asking(self, *expected: str) -> Iterator[Any]:
        from botocore.exceptions import BotoCoreError, ClientError, NoCredentialsError

        try:
            yield _client(*self._access)
        except ClientError as error:
            if (code := error.response.get("Error", {}).get("Code", "")) not in expected:
                raise _unusable(self._url, f"it answered {code}") from None
        except NoCredentialsError:
            raise _unusable(self._url, "there are no keys: set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY") from None
        except BotoCoreError as error:
            raise _unusable(self._url, f"no answer came ({type(error).__name__})") from None

    def _at(self, key: str) -> dict[str, str]:
        return {"Bucket": self._bucket, "Key": self._prefix + key}

    def read(self, key: str) -> bytes | None:
        with self._asking("NoSuchKey") as s3:
            return s3.get_object(**self._at(key))["Body"].read()
        return None

    def has(self, key: str) -> bool:
        with self._asking("404") as s3:
            return bool(s3.head_object(**self._at(key)))
        return False

    def write(self, key: str, data: bytes) -> None:
        with self._asking() as s3:
            s3.put_object(**self._at(key), Body=data)

    def create(self, key: str, data: bytes) -> None:
        with self._asking("PreconditionFailed", "ConditionalRequestConflict") as s3:
            s3.put_object(**self._at(key), Body=data, IfNoneMatch="*")

    def delete(self, key: str) -> None:
        with self._asking("NoSuchKey") as s3:
            s3.delete_object(**self._at(key))

    def names(self, folder: str) -> list[str]:
        start = f"{self._prefix}{folder}/"
        with self._asking() as s3:
            pages = s3.get_paginator("list_objects_v2").paginate(Bucket=self._bucket, Prefix=start, Delimiter="/")
            return sorted(one["Key"].removeprefix(start) for page in pages for one in page.get("Contents", ()))

    def link(self, key: str, seconds: int, name: str) -> str:
        shown = {"ResponseContentType": mimetypes.guess_type(name)[0] or "application/octet-stream"}
        with self._asking() as s3:
            return s3.generate_presigned_url("get_object", self._at(key) | shown, ExpiresIn=seconds)


@cache
def _client(endpoint: str | None, region: str | None, key_id: str | None, secret_key: str | None) -> Any:
    import boto3
    from botocore.config import Config

    options = Config(
        signature_version="s3v4", connect_timeout=10, read_timeout=30, retries={"mode": "standard", "max_attempts": 2},
        request_checksum_calculation="when_required",  # Not every store that speaks S3 takes the newer checksums.
    )  # fmt: skip
    session = boto3.Session(aws_access_key_id=key_id, aws_secret_access_key=secret_key, region_name=region)
    return session.client("s3", endpoint_url=endpoint, config=options)


class Folder:
    def __init__(self, root: Path) -> None:
        self._root = root

    @contextmanager
    def _at(self, key: str, *expected: type[OSError]) -> Iterator[Path]:
        try:
            yield self._root / key
        except expected:
            return
        except (OSError, SurveyorError) as error:
            raise _unusable(str(self._root), getattr(error, "strerror", None) or "it cannot be written") from None

    def read(self, key: str) -> bytes | None:
        with self._at(key, FileNotFoundError) as file:
            return file.read_bytes()
        return None

    def has(self, key: str) -> bool:
        with self._at(key) as file:
            return file.is_file()

    def write(self, key: str, data: bytes) -> None:
        with self._at(key) as file:
            write_bytes(file, data)

    def create(self, key: str, data: bytes) -> None:
        self.write(draft := f"{key.rpartition('/')[0]}/.{uuid.uuid4().hex}", data)
        with self._at(key, FileExistsError) as file:
            os.link(self._root / draft, file)
        self.delete(draft)

    def delete(self, key: str) -> None:
        with self._at(key, FileNotFoundError) as file:
            file.unlink()

    def names(self, folder: str) -> list[str]:
        with self._at(folder, FileNotFoundError) as found:
            return sorted(file.name for file in found.iterdir() if file.is_file() and file.name[0] != ".")
        return []

    def link(self, key: str, seconds: int, name: str) -> str:
        return (self._root / key).resolve().as_uri()


def _unusable(url: str, why: str) -> SurveyorError:
    return SurveyorError("store_unreachable", f"The store {url} cannot be used: {why}.", then="surveyor store push")
