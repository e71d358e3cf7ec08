"""Proposed tests as a labelled pull request. A person merges it, or does not."""

from ...core.assets import Assets, Generated
from ...core.errors import RefusedError
from ...core.generated import GeneratedFiles
from ...core.record import digest
from ...core.requirements import Review
from ...core.words import some_of
from ...reports.continuous import proposal_markdown
from ...sensors import branches
from ...tasks.impact import Checkout
from .terms import Terms


def proposed_files(checkout: Checkout) -> list[str]:
    """What Surveyor has written since the last commit, and nothing of a person's. Without a test, nothing at all."""
    workspace, head = checkout.workspace, checkout.now.base("HEAD")
    generated, paths = GeneratedFiles(workspace), []
    ours = {
        *(workspace.load(Generated) or Generated()).files,
        *(checkout.record_in(head, Generated) or Generated()).files,
    }
    for change in head.changes_to(checkout.now):
        name = checkout.in_project(change.path)
        is_record = name.rpartition("/")[0] == ".surveyor" and name.endswith((".json", ".gitignore"))
        if is_record or (name in ours and not generated.edited(name)):
            paths.append(change.path)
    return paths if any(checkout.in_project(path).startswith("e2e/test_") for path in paths) else []


def offer_tests(terms: Terms, paths: list[str], into: str | None) -> tuple[str, str]:
    """Gives its address, and what was done. The same tests get the same branch, so they are proposed once."""
    from ...blocks import Forge

    assert terms.trusted
    checkout, team, top = terms.checkout, terms.trusted.team, terms.checkout.now.top
    head, into, forge = checkout.now.base("HEAD"), into or branches.branch_of(top), Forge.configured(team.forge)
    if edited := checkout.uncommitted():
        message = f"The tests rest on changes to {some_of(edited)}. Commit and push those first."
        raise RefusedError("dirty_checkout", message, then="git status")
    tests = [
        part
        for path in paths
        if checkout.in_project(path).startswith("e2e")
        for part in (path, ascii(checkout.now.text(path)))
    ]
    branch = f"surveyor/tests-{digest(ascii(into), *tests)[:12]}"
    if pull := forge.pull_request_from(branch):
        news = "These tests are already proposed." if pull["state"] == "open" else "These tests were proposed before."
    else:
        if not into or forge.tip_of(into) != head.commit:  # Otherwise the branch would publish commits of a person's.
            where = f"the branch {into}" if into else "a branch: name one with --into"
            raise RefusedError("not_pushed", f"On the forge, this commit is not the last of {where}.", then="git push")
        before = (checkout.record_in(head, Assets) or Assets()).assets
        new = [one for one in checkout.workspace.require(Assets).assets if one.test and one.state in ("proved", "red")]
        new = [one for one in new if one not in before and checkout.from_top(one.test.partition("::")[0]) in paths]
        title = f"Add tests for {some_of([one.requirement for one in new])}"[:200] if new else "Update the tests"
        if not forge.tip_of(branch):
            commit = branches.commit_of(top, paths, f"{title}\n")
            branches.push(top, commit, forge.clone_url(), branch, forge.token.get_secret_value())
        text = proposal_markdown(new, checkout.workspace.require(Review))
        pull, news = forge.open_pull_request(branch, into, title, text), "Opened a pull request."
    if pull["state"] == "open" and not pull.get("labels"):
        forge.label(pull["number"], team.continuous.label)
    return pull["html_url"], news
