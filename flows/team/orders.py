"""What a split run and its workers tell each other, through the store.

orders/ID/order      the suite, and which of its tests to run
orders/ID/taken      claimed by the one worker that may run it, or by the run when it stops waiting
orders/ID/beat       changes while that worker lives
orders/ID/N.fence    claimed by the worker before test N writes to a record that is no sample, or by the run before
                     it has test N run again. Only one gets it, so such a write is never repeated.
orders/ID/N.done     its outcome and evidence
orders/ID/trouble    why the worker would not start
orders/ID/over       the run wants no more
doubts/TARGET/NAME   receipts of writes whose outcome is not known, for every run to take into its own
"""

import re
import socket
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ...blocks.store import Store
from ...core.config import Config
from ...core.files import write_bytes
from ...core.naming import slug_of
from ...core.record import Record
from ...core.results import Outcome
from ...core.sightings import Miss, Watch
from ...sensors.support.receipts import Receipts
from ...sensors.support.settings import Settings
from ...sensors.support.steps import Job

ORDER_FILE = "order.json"
DELIVERY_FILE = "delivery.json"
_RECEIPT = re.compile(r"[\w-]+\.[0-9a-f]+\.json", re.ASCII)


class Order(Record):
    version: Literal[1]
    config: Config
    """To be compared with the worker's own. It grants nothing."""
    jobs: dict[str, Job]
    watch: Watch | None = None
    headed: bool = False
    machine: str
    """The run's, since a loopback address means another application on any other."""
    receipts: dict[str, str] | None = None
    """Those that can block a write, by their files' names. None where the worker shares the run's own folder."""
    no_foreign_writes: str = ""
    """Why not, if the run cannot keep their receipts."""


class Delivery(Record):
    """Of one test. Evidence is named by its file in the same parcel."""

    outcome: Outcome
    miss: Miss | None = None
    """The outcome leaves it out of its own JSON."""
    may_repeat: bool = False


@dataclass(frozen=True)
class Doubts:
    """The receipts that are on their way from workers to a run."""

    store: Store
    config: Config

    @property
    def _folder(self) -> str:
        return f"doubts/{slug_of(self.config.target.address)}"

    def tell(self, receipts: dict[str, str], earlier: dict[str, str]) -> None:
        for name, text in receipts.items() - earlier.items():
            self.store.shelf.write(f"{self._folder}/{name}", text.encode())
        for name in earlier.keys() - receipts.keys():
            self.store.shelf.delete(f"{self._folder}/{name}")

    def collect(self) -> None:
        """Also those of a run that was lost. One that holds a write back stays there, until it is lifted."""
        receipts, shelf = receipts_of(self.config), self.store.shelf
        for name in filter(_RECEIPT.fullmatch, shelf.names(self._folder)):
            receipts.prune()  # Which makes the folder, as git must ignore it.
            if not any(receipts.folder.glob(f"**/{name}")) and (text := shelf.read(f"{self._folder}/{name}")):
                write_bytes(receipts.folder / name, text)
            if not any(one.foreign and name.startswith(one.id) for one in receipts.in_doubt()):
                shelf.delete(f"{self._folder}/{name}")


def this_machine() -> str:
    """Linux tells it also to a sandbox, which has a name of its own."""
    boot = Path("/proc/sys/kernel/random/boot_id")
    return boot.read_text(encoding="ascii").strip() if boot.exists() else socket.gethostname()


def receipts_of(config: Config) -> Receipts:
    return Receipts(Settings.of(config.model_dump()))


def blocking_in(folder: Path) -> dict[str, str]:
    files = (file for file in folder.glob("*.json") if _RECEIPT.fullmatch(file.name))
    found = {}
    for file in files:
        try:
            found[file.name] = file.read_text(encoding="utf-8", errors="replace")
        except FileNotFoundError:  # It has just been settled.
            continue
    return found
