"""A language model behind an OpenAI-compatible or an Anthropic endpoint. It gives text, and has no tools."""

import asyncio
import importlib
import os
from types import ModuleType
from typing import Annotated, Any, Self, cast
from urllib.parse import urlsplit

from prefect.blocks.core import Block
from prefect.exceptions import PrefectException
from pydantic import AfterValidator, Field, SecretStr

from ..core.model import Answer, ModelConfig, NoAnswer, Protocol, check_endpoint, is_loopback

MAX_BYTES = 1_000_000
_NO_KEY = "none"  # Given no key at all, the libraries would look for one in the environment and on disk.
_HEADERS = ("host", "accept", "content-type", "content-length", "user-agent", "anthropic-version")


class LanguageModel(Block):
    """A model that Surveyor may ask for proposals. It never judges.

    Example:
        ```python
        from surveyor.blocks import LanguageModel

        LanguageModel(url="https://models.example.com/v1", model="NAME", key="KEY").save("team-model")
        ```
    """

    _block_type_name = "Surveyor Language Model"

    url: Annotated[str, AfterValidator(check_endpoint)] = Field(description="The endpoint. There is no default.")
    model: str = Field(description="The model's name there.")
    protocol: Protocol = Field(default="openai", description="How the endpoint is spoken to.")
    key: SecretStr | None = Field(default=None, description="The API key, if the endpoint takes one.")

    @classmethod
    def configured(cls, config: ModelConfig) -> Self:
        """The model of `surveyor.yaml`, ready to be asked."""
        model = cls(url=config.url, model=config.name, protocol=config.protocol)
        if config.key_env:
            if not (key := os.environ.get(config.key_env, "").strip()):
                raise NoAnswer(f"the variable {config.key_env}, which holds its key, is not set", billed=False)
            model.key = SecretStr(key)
        elif config.key_block:
            try:
                saved = cast(Self, cls.load(config.key_block))
            except (ValueError, PrefectException):
                raise NoAnswer(f"no block named {config.key_block} is saved in Prefect", billed=False) from None
            # Otherwise an edit to surveyor.yaml could send a team's key anywhere.
            if urlsplit(saved.url)[:2] != urlsplit(config.url)[:2]:
                raise NoAnswer(f"the block {config.key_block} holds the key of another address", billed=False)
            model.key = saved.key
        model._library()
        return model

    def ask(self, instructions: str, question: str, *, max_tokens: int, seconds: float) -> Answer:
        """One call, never repeated, that is over within `seconds` however slowly the answer trickles in."""
        library = self._library()
        speak = self._ask_openai if self.protocol == "openai" else self._ask_anthropic

        async def bounded() -> Answer:
            async with self._http(library) as http, asyncio.timeout(seconds):
                key = self.key.get_secret_value() if self.key else _NO_KEY
                options = {
                    "base_url": self.url,
                    "api_key": key,
                    "http_client": http,
                    "max_retries": 0,
                    "timeout": seconds,
                }
                return await speak(options, instructions, question, max_tokens)

        # No message quotes the endpoint's own words, which may repeat the key.
        try:
            return asyncio.run(bounded())
        except (TimeoutError, library.APITimeoutError):
            raise NoAnswer(f"it did not answer within {seconds:.3g} seconds") from None
        except library.APIStatusError as error:
            hints = {401: "check its key", 403: "check its key", 404: "check model.url and model.name"}
            hint = f"; {hints[error.status_code]}" if error.status_code in hints else ""
            raise NoAnswer(
                f"it answered with status {error.status_code}{hint}", billed=error.status_code >= 500
            ) from None
        except library.APIConnectionError as error:
            if isinstance(error.__cause__, NoAnswer):
                raise error.__cause__ from None
            reached = type(error.__cause__).__name__ != "ConnectError"
            raise NoAnswer("it hung up" if reached else f"nothing answered at {self.url}", billed=reached) from None
        except (library.APIError, ValueError, TypeError, AttributeError, LookupError):
            raise NoAnswer(f"what it sent is no answer in the {self.protocol} protocol") from None

    def _library(self) -> ModuleType:
        """Imported only now, since each takes about a second."""
        try:
            return importlib.import_module(self.protocol)
        except ImportError:
            raise NoAnswer(f"its library is not installed; run `pip install {self.protocol}`", billed=False) from None

    def _http(self, library: ModuleType) -> Any:
        async def only_own_headers(request: Any) -> None:
            """The libraries add headers from the environment, which were meant for another endpoint."""
            for name in [name for name in request.headers if name not in _HEADERS]:
                del request.headers[name]
            if self.key and self.protocol == "openai":
                request.headers["authorization"] = f"Bearer {self.key.get_secret_value()}"
            elif self.key:
                request.headers["x-api-key"] = self.key.get_secret_value()

        async def not_too_long(response: Any) -> None:
            if int(response.headers.get("content-length", 0)) > MAX_BYTES:
                raise NoAnswer(f"its answer is over {MAX_BYTES:,} bytes")

        hooks = {"request": [only_own_headers], "response": [not_too_long]}
        # A proxy has a loopback of its own.
        direct = {"mounts": dict.fromkeys(["http://", "https://", "all://"])} if is_loopback(self.url) else {}
        return library.DefaultAsyncHttpxClient(follow_redirects=False, event_hooks=hooks, **direct)

    async def _ask_openai(self, options: dict[str, Any], instructions: str, question: str, max_tokens: int) -> Answer:
        import openai

        create = openai.AsyncOpenAI(**options).chat.completions.create
        messages: Any = [{"role": "system", "content": instructions}, {"role": "user", "content": question}]
        try:
            reply = await create(model=self.model, messages=messages, max_tokens=max_tokens)
        except openai.BadRequestError as error:
            # Some models refuse the old name for the limit. Some servers ignore the new one, so it is not tried first.
            if error.param != "max_tokens":
                raise
            reply = await create(model=self.model, messages=messages, max_completion_tokens=max_tokens)
        used = (reply.usage.prompt_tokens, reply.usage.completion_tokens) if reply.usage else (0, 0)
        return Answer(text=reply.choices[0].message.content or "", input_tokens=used[0], output_tokens=used[1])

    async def _ask_anthropic(
        self, options: dict[str, Any], instructions: str, question: str, max_tokens: int
    ) -> Answer:
        import anthropic

        # The library adds /v1 itself.
        options["base_url"] = self.url.rstrip("/").removesuffix("/v1")
        reply = await anthropic.AsyncAnthropic(**options).messages.create(
            model=self.model,
            system=instructions,
            messages=[{"role": "user", "content": question}],
            max_tokens=max_tokens,
        )
        text = "".join(block.text for block in reply.content if block.type == "text")
        if not (used := reply.usage):
            return Answer(text=text)
        cached = (used.cache_read_input_tokens or 0) + (used.cache_creation_input_tokens or 0)
        return Answer(text=text, input_tokens=used.input_tokens + cached, output_tokens=used.output_tokens)
