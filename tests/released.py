"""A project as release 0.1 left it. Surveyor's own commands made it, on the demo's board, and it is never edited.

Evidence, the reports' pages and most audits are left out. The suite's copy of `support` is packed beside it.
"""

import shutil
import tarfile
from pathlib import Path

from rig import Project

FOLDER = Path(__file__).with_name("compatibility")
RUN, PLAN, REQUEST = "20261231T151117744-3cd2", "20261231T150555268-c90f", "2963f02abb"


def released_project(folder):
    root = shutil.copytree(FOLDER / "workspace", folder / "released")
    (root / "e2e/support").mkdir()
    with tarfile.open(FOLDER / "support.tar.xz") as packed:
        for member in filter(tarfile.TarInfo.isfile, packed):
            (root / "e2e" / member.name).write_bytes(packed.extractfile(member).read())
    (root / f".surveyor/plans/{PLAN}.json").chmod(0o600)  # Git keeps no such mode.
    return Project(root)
