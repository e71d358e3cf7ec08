"""A test's commands, in a folder of its own, and what can be asked about the last one."""

import os
import re
import shlex
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from .programs import MAX_OUTPUT, Ran, anchored, execute, last_words, launcher, shows_a_crash, text_of
from .settings import Settings
from .trouble import Blocked, Unreachable

if TYPE_CHECKING:
    from .probing import Probe

Stream = Literal["output", "error", "either"]


def says(whole: str, text: str) -> bool:
    """As whole words, so that “3” is not found in “13” or in “3.5”. Spacing does not count."""
    words = r"\s+".join(map(re.escape, text.split()))
    before = r"(?<!\w)(?<!\d[.,])(?<!-(?=\d))" if text[:1].isdigit() else r"(?<!\w)" * text[:1].isalnum()
    after = r"(?!\w)(?![.,]\d)" if text[-1:].isdigit() else r"(?!\w)" * text[-1:].isalnum()
    return bool(words and re.search(before + words + after, whole))


def _execute(command: list[str], own: int, folder: Path, settings: Settings, given: str = "") -> Ran:
    """Its first `own` words are the configuration's, and mean what they do in the project's folder."""
    paths = os.pathsep.join(filter(None, [str(settings.project.absolute()), os.environ.get("PYTHONPATH")]))
    words, variables = [*anchored(command[:own], settings.project), *command[own:]], {"PYTHONPATH": paths}
    typed = f"{given}\n".encode() * bool(given)
    return execute(words, folder, settings.command_timeout, typed, **variables if "-m" in command[:own] else {})


class Commands:
    def __init__(self, probe: "Probe") -> None:
        self._probe = probe
        self._scratch = tempfile.TemporaryDirectory(prefix="surveyor-", ignore_cleanup_errors=True)
        self._folder = Path(self._scratch.name).resolve()
        self._ran = Ran()

    def close(self) -> None:
        self._scratch.cleanup()

    # Acts

    def write(self, name: str, text: str = "") -> None:
        (path := self._path(name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text and f"{text}\n", encoding="utf-8")

    def run(self, component: str, words: list[str], given: str = "") -> None:
        """Sabotage puts in its place a program that does nothing, and says that all went well."""
        probe, settings = self._probe, self._probe.settings.of_component(component)
        if not (start := launcher(settings.components[component], words[0])):
            raise Blocked(f"surveyor.yaml does not name {words[0]} as the program of {component}")
        if probe.tampering == "skip":
            self._ran = Ran(status=0)
            return
        self._ran = ran = _execute([*start, *words[1:]], len(start), self._folder, settings, given)
        if ran.status and len(start) > 1:
            self._require_start(component, start)
        probe.saw("command", component, ran.signs(probe.secrets) | ({"errno": "ETIMEDOUT"} if ran.timed_out else {}))
        if ran.status is None:
            raise Unreachable(f"{shlex.join(words)} {ran.ending}")
        probe.note(f"It {ran.ending}.")

    def _require_start(self, component: str, start: list[str]) -> None:
        """A launcher that finds its program only in the project's folder fails here whatever it is asked."""
        settings = self._probe.settings.of_component(component)
        usual = [*map(str, settings.components[component].get("command") or ())]
        if not (settings.project / start[-1]).is_file():
            with tempfile.TemporaryDirectory(prefix="surveyor-", ignore_cleanup_errors=True) as empty:
                if usual[: len(start)] != start or _execute(usual, len(usual), Path(empty), settings).status != 0:
                    raise Blocked(f"{shlex.join(start)} is not seen to work outside the project's folder")

    # Oracles

    def exits_with(self, status: int) -> bool:
        return self._status(instead_of=status) == status and (not status or self._has_not_crashed())

    def fails(self) -> bool:
        return self._status(instead_of=-1) != 0 and self._has_not_crashed()

    def ends_by_itself(self) -> bool:
        return (self._ran.status or 0) >= 0 and not shows_a_crash(text_of(self._ran.err))

    def prints(self, text: str, stream: Stream = "output") -> bool:
        found = says(self._printed(stream), text)
        if not found and stream == "output" and says(text_of(self._ran.err), text):
            raise Blocked(f"“{text}” is on standard error. If it is meant to be, say so in the requirement")
        return found

    def prints_only(self, text: str, stream: Stream = "output") -> bool:
        return self._printed(stream).split() == text.split()

    def never_prints(self, text: str, stream: Stream = "either") -> bool:
        """Not even within a word, or in other letters' case."""
        return " ".join(text.lower().split()) not in " ".join(self._printed(stream, planted=text).lower().split())

    def prints_nothing(self, stream: Stream = "either") -> bool:
        return not self._printed(stream, planted="planted").strip()

    def printed_something(self) -> bool:
        return bool(self._printed("either").strip())

    def has(self, name: str, kind: Literal["file", "folder", ""] = "") -> bool:
        path = self._path(name)
        is_there = "folder" if path.is_dir() else "file" if path.is_file() else ""
        self._probe.note(f"There is a {is_there} {name}." if is_there else f"There is no {name}.")
        return bool(is_there) and kind in ("", is_there)

    def lacks(self, name: str) -> bool:
        if self._probe.tampering == "plant":
            self.write(name)
        return not self.has(name)

    def holds(self, name: str, text: str) -> bool:
        return self.has(name, "file") and says(self._content(name), text)

    def does_not_hold(self, name: str, text: str) -> bool:
        if not self.has(name, "file"):
            raise Blocked(f"there is no file {name} to look in")
        if self._probe.tampering == "plant":
            self.write(name, text)
        return text.lower() not in self._content(name).lower()

    def _has_not_crashed(self) -> bool:
        if not self.ends_by_itself():
            raise Blocked("it crashed, which is not the failure that a requirement asks for")
        return True

    def _status(self, *, instead_of: int) -> int | None:
        if self._probe.tampering == "plant":
            return instead_of + 1
        words = last_words(self._ran.err, self._probe.secrets, 300)
        self._probe.note(f"It {self._ran.ending}" + (f", saying “{words}”." if words else "."))
        return self._ran.status

    def _printed(self, stream: Stream, planted: str = "") -> str:
        ran = self._ran
        data = {"output": ran.out, "error": ran.err, "either": ran.out + b"\n" + ran.err}[stream]
        data += f"\n{planted}".encode() * (self._probe.tampering == "plant")
        words, where = last_words(data, self._probe.secrets, 300), " on standard error" * (stream == "error")
        self._probe.note(f"It printed “{words}”{where}." if words else f"It printed nothing{where}.")
        return text_of(data)

    def _content(self, name: str) -> str:
        with self._path(name).open("rb") as file:
            if len(data := file.read(MAX_OUTPUT + 1)) > MAX_OUTPUT:
                raise Blocked(f"{name} is over {MAX_OUTPUT:,} bytes")
        self._probe.note(f"{name} holds “{last_words(data, self._probe.secrets, 300)}”.")
        return text_of(data)

    def _path(self, name: str) -> Path:
        if not (path := (self._folder / name).resolve()).is_relative_to(self._folder):
            raise Blocked(f"{name} leads out of the test's own folder")
        return path
