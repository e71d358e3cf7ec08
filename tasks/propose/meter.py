"""The only way to the model. A call is made only if the caps hold even at the most that it can use."""

import time
from datetime import UTC, datetime
from typing import Protocol

from ...core.files import write_text
from ...core.model import Answer, ModelConfig, NoAnswer
from ...core.proposals import ModelCall, Spending
from ...core.workspace import Workspace, new_id

_FRAMING_TOKENS = 100
"""For the roles and markers that an endpoint puts around the messages."""


class Model(Protocol):
    def ask(self, instructions: str, question: str, *, max_tokens: int, seconds: float) -> Answer: ...


class Meter:
    def __init__(self, config: ModelConfig, workspace: Workspace) -> None:
        self._config = config
        self._deadline = time.monotonic() + config.max_seconds
        self.spending = Spending(id=new_id(), started=datetime.now(UTC), model=config.name)
        self.file = workspace.root / "spending" / f"{self.spending.id}.json"

    def ask(self, model: Model, requirement: str, instructions: str, question: str) -> str:
        config, started = self._config, time.monotonic()
        # No tokenizer makes more than one token of a byte.
        most = len((instructions + question).encode()) + _FRAMING_TOKENS
        call = ModelCall(requirement=requirement, input_tokens=most, output_tokens=config.answer_tokens, estimated=True)
        if cap := self._exceeded([*self.spending.calls, call], started):
            raise NoAnswer(f"another call could go beyond model.{cap} ({getattr(config, cap):g})", billed=False)
        self.spending.calls.append(call)
        self._record()  # First, so that a call that is interrupted is on record too.
        try:
            seconds = min(config.answer_seconds, self._deadline - started)
            answer = model.ask(instructions, question, max_tokens=config.answer_tokens, seconds=seconds)
        except NoAnswer as failure:
            if not failure.billed:
                call.input_tokens, call.output_tokens, call.estimated = 0, 0, False
            raise
        else:
            if answer.input_tokens:
                call.input_tokens, call.output_tokens, call.estimated = answer.input_tokens, answer.output_tokens, False
            return answer.text
        finally:
            call.seconds = round(time.monotonic() - started, 2)
            self._record()

    def _exceeded(self, calls: list[ModelCall], now: float) -> str:
        config, (tokens, cost) = self._config, self._totals(calls)
        caps = {
            "max_calls": len(calls) > config.max_calls,
            "max_tokens": tokens > config.max_tokens,
            "max_cost": config.max_cost is not None and (cost or 0) > config.max_cost,
            "max_seconds": now >= self._deadline,
        }
        return next((name for name, exceeded in caps.items() if exceeded), "")

    def _totals(self, calls: list[ModelCall]) -> tuple[int, float | None]:
        used = sum(call.input_tokens for call in calls), sum(call.output_tokens for call in calls)
        return sum(used), self._config.prices.of(*used) if self._config.prices else None

    def _record(self) -> None:
        self.spending.tokens, self.spending.cost = self._totals(self.spending.calls)
        write_text(self.file, self.spending.model_dump_json(indent=1) + "\n")
