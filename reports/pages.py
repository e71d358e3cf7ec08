"""A run as one self-contained HTML page, and as Markdown."""

import base64
import re
from functools import cache, partial
from pathlib import Path

import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from ..core.results import DETERMINATIONS, Run, Verdict, tally
from .advice import advice_for
from .further import further_advice
from .text import markdown_text

_URGENCY = ("failed", "indeterminate", "unverified", "verified")
_SABOTAGE = {
    "swallow": "its write swallowed",
    "skip": "the action skipped",
    "permit": "a permitted actor in place of the refused one",
    "substitute": "input that the rule doesn't refuse",
    "conceal": "the value taken off the page",
    "divert": "the browser sent to another page",
}


def by_area(run: Run) -> pd.DataFrame:
    """How many requirements of each area have each determination, in the author's order of areas."""
    areas = pd.Series([verdict.area or "Requirements" for verdict in run.requirements], dtype="str")
    determinations = pd.Series([verdict.determination for verdict in run.requirements], dtype="str")
    return pd.crosstab(areas, determinations).reindex(index=areas.unique(), columns=DETERMINATIONS, fill_value=0)


def _marked(verdict: Verdict) -> Markup:
    before, words, after = verdict.text.partition(verdict.words) if verdict.words else (verdict.text, "", "")
    return Markup("{}<mark>{}</mark>{}").format(before, words, after) if words else escape(verdict.text)


def _with_code(text: str) -> Markup:
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=lambda name: ".html" in (name or ""),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"md": markdown_text, "marked": _marked, "with_code": _with_code, "tally": tally}
    return environment


def _urgent_first(verdicts: list[Verdict]) -> list[Verdict]:
    return sorted(verdicts, key=lambda verdict: _URGENCY.index(verdict.determination))


def _render(template: str, run: Run, **more: object) -> str:
    values = {
        "run": run,
        "verdicts": _urgent_first(run.requirements),
        "further": {heading: _urgent_first(verdicts) for heading, verdicts in run.further.items()},
        "areas": by_area(run).to_dict("index"),
        "sabotage": _SABOTAGE,
        "advice_for": advice_for,
        "further_advice": partial(further_advice, run=run),
    }
    return _templates().get_template(template).render(values | more)


def html_report(run: Run, folder: Path) -> str:
    """`folder` holds the run's evidence. Screenshots go into the page; one that is gone is said to be."""

    def picture(path: str) -> str:
        file = (folder / path).resolve()
        found = file.is_relative_to(folder.resolve()) and file.is_file()
        return f"data:image/jpeg;base64,{base64.b64encode(file.read_bytes()).decode()}" if found else ""

    return _render("report.html.jinja", run, picture=picture, exists=lambda path: (folder / path).is_file())


def markdown_report(run: Run) -> str:
    return _render("report.md.jinja", run)
