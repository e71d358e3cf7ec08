"""Writes a run's HTML page, Markdown and JUnit into its folder."""

from ...core.files import write_text
from ...core.results import Report, Run
from ...core.workspace import Workspace
from ...reports.junit import junit_report
from ...reports.pages import html_report, markdown_report

__all__ = ["write_report"]


def write_report(workspace: Workspace, run: Run) -> Report:
    folder = workspace.run_folder(run.id)

    def write(name: str, text: str) -> str:
        write_text(folder / name, text)
        return (folder / name).relative_to(workspace.project).as_posix()

    return Report(
        run=run.id,
        html=write("report.html", html_report(run, folder)),
        markdown=write("report.md", markdown_report(run)),
        junit=write("junit.xml", junit_report(run)),
    )
