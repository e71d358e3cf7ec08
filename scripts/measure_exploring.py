"""How `surveyor explore` grows from a generated application of 50 screens to one of 500. Linux only.

    python scripts/measure_exploring.py [--sizes 50 500] [--seed 0] [OPTION OF EXPLORE...]

The hunt has a budget of its own, so give `--no-hunt` to see the learning alone, or `--budget` to see what is left over.
CPU time and memory are those of Surveyor, Prefect and Chromium together.
Exits 1 if a screen is neither found nor below one that is named as left, if time outgrows the screens, or over 2 GB.
"""

import argparse
import json
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from peak_memory import memory_of

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from apps.server import serve
from apps.warren import Warren
from rig import SURVEYOR, Project

MOST_BYTES = 2 * 10**9


@dataclass
class Cost:
    wall: float
    cpu: float
    memory: int


def run(command: list[str], folder: Path) -> tuple[dict, Cost]:
    began, peak, cpu = time.monotonic(), 0, dict[int, float]()
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as progress:
        process = psutil.Popen(command, cwd=folder, stdout=output, stderr=progress)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, memory_of(process))
                for member in (process, *process.children(recursive=True)):
                    cpu[member.pid] = sum(member.cpu_times()[:2])
            time.sleep(1)
        output.seek(0)
        return json.load(output), Cost(time.monotonic() - began, sum(cpu.values()), peak)


def measure(size: int, seed: int, options: list[str]) -> tuple[Cost, bool]:
    """Also whether every screen is accounted for."""
    with serve(warren := Warren(size, seed)) as server, tempfile.TemporaryDirectory() as folder:
        project = Project.at(Path(folder), server.url, "")
        done, cost = run([SURVEYOR, "explore", "--json", "--seed", str(seed), *options], project.root)
    if "error" in done:
        sys.exit(done["error"]["message"])
    found = {screen["url"] for screen in done["screens"]}
    left = tuple(url for one in done["unreached"] if one["part"] == "the crawl" for url in one["urls"])
    figures = [size, len(found), len(done["entities"]), f"{cost.wall:.0f}", f"{cost.cpu:.0f}", cost.memory // 2**20]
    told = "; ".join(f"{one['part']} {len(one['urls'])}" for one in done["unreached"])
    print(f"| {' | '.join(map(str, figures))} | {told} |", flush=True)
    return cost, all(url in found or url.startswith(left) for url in (server.url + path for path in warren.rooms))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sizes", type=int, nargs="+", default=[50, 500])
    parser.add_argument("--seed", type=int, default=0)
    given, options = parser.parse_known_args()
    print("| Screens | Found | Kinds of record | Wall, s | CPU, s | Peak, MiB | Pages left |\n|" + "--:|" * 6 + "---|")
    costs, accounted = zip(*(measure(size, given.seed, options) for size in given.sizes), strict=True)
    outgrows = costs[-1].cpu / costs[0].cpu > given.sizes[-1] / given.sizes[0]
    return int(not all(accounted) or outgrows or any(cost.memory > MOST_BYTES for cost in costs))


if __name__ == "__main__":
    sys.exit(main())
