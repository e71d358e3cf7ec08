"""A single-page application made of awkward parts: a wizard in a dialog, drawn lists, an editor, a table that pages by
script, ticked rows, an export, and a shadow root with an upload inside a frame.
"""

import json
from itertools import count
from pathlib import Path

PAGES = {name: Path(__file__).with_name(f"studio{name}.html").read_text() for name in ("", "_venues")}


class Studio:
    def __init__(self):
        self.records = {"events": {}, "venues": {}}
        self.numbers = count(1)
        self.faults = set()

    def __call__(self, request):
        _, first, kind, number = [*request.path.split("/"), "", ""][:4]
        if first == "export":
            titles = [] if "export empty" in self.faults else [one["title"] for one in self.records["events"].values()]
            return 200, "\n".join(["title", *titles]), {"Content-Disposition": "attachment; filename=events.csv"}
        if first != "api":
            return 200, PAGES["_venues" if first == "embedded" else ""]
        records = self.records[kind]
        if request.command == "POST":
            records[str(next(self.numbers))] = json.loads(request.body)
        elif request.command == "PUT" and "change lost" not in self.faults:
            records[number] |= json.loads(request.body)
        elif request.command == "DELETE":
            for one in number.split(",")[: 1 if "only first deleted" in self.faults else None]:
                del records[one]
        return (
            200,
            json.dumps([one | {"id": key} for key, one in records.items()]),
            {"Content-Type": "application/json"},
        )
