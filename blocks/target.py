"""A deployment to test, and the secrets that sign in to it."""

from typing import Annotated

from prefect.blocks.core import Block
from prefect.blocks.fields import SecretDict
from pydantic import AfterValidator, Field

from ..core.target import check_url


class Credentials(Block):
    """Values for the variables that surveyor.yaml names, for workers that do not have them.

    Example:
        ```python
        from surveyor.blocks import Credentials

        Credentials(variables={"ALICE_PASSWORD": "PASSWORD"}).save("staging")
        ```
    """

    _block_type_name = "Surveyor Credentials"

    variables: SecretDict = Field(description="By name. One that surveyor.yaml does not name is ignored.")


class Target(Block):
    """Which deployment a run tests. It grants no writes: only allow_writes in surveyor.yaml does.

    Example:
        ```python
        from surveyor.blocks import Credentials, Target

        Target(environment="staging", credentials=Credentials.load("staging")).save("staging")
        ```
    """

    _block_type_name = "Surveyor Target"

    environment: str | None = Field(default=None, description="One of surveyor.yaml's.")
    url: Annotated[str, AfterValidator(check_url)] | None = Field(
        default=None, description="Another address, as with --url."
    )
    credentials: Credentials | None = Field(default=None, description="Otherwise the worker's own variables are used.")
