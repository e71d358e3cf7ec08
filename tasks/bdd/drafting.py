"""The steps of a test that needs no browser, as they are written down one by one."""

from typing import Literal

from ...core.scenarios import Argument, Call, Sabotage, SabotageKind, Step

Role = Literal["given", "when", "attempt", "control", "then"]


class Draft:
    def __init__(self, sensor: str) -> None:
        self._sensor = sensor
        self.steps: list[Step] = []
        self.clause: int | None = None

    def add(self, role: Role, text: str, method: str, /, **args: Argument | None) -> int:
        """Gives the step's index. An argument that is None or empty has its default."""
        given = {name: value for name, value in args.items() if value not in (None, "")}
        do = f"{self._sensor}_{'check' if role in ('then', 'control') else 'act'}"
        call = Call(do=do, args={"method": method, **given})
        self.steps.append(Step(role=role, text=text, calls=[call], clause=self.clause))
        return len(self.steps) - 1

    def check(
        self, text: str, method: str, broken_by: tuple[SabotageKind, int | None], /, **args: Argument | None
    ) -> None:
        """Without an index, the sabotage is at the check itself."""
        index, (kind, step) = self.add("then", text, method, **args), broken_by
        self.steps[index].broken_by = Sabotage(kind=kind, step=index if step is None else step)
