"""One page that keeps its data in the browser, with unnamed controls and editing in place."""

import json
from pathlib import Path


class Checklist:
    def __init__(self):
        self.faults = set()

    def __call__(self, request):
        page = Path(__file__).with_name("checklist.html").read_text()
        return (200, page.replace("FAULTS", json.dumps(sorted(self.faults)))) if request.path == "/" else (404, "")
