"""A repository with the board's suite, a small application's files, and a record of what each test reaches in them."""

import json

from services import commit_all

from surveyor.core.assets import Assets
from surveyor.core.impact import Coverage, Reach
from surveyor.tasks.engine.suite import content_of
from surveyor.tasks.impact import Checkout

FILES = {
    "app/rules.py": """\
LIMIT = 60
def check(name):
    if not name:
        raise ValueError
    return name
def spare():
    return 1
""",
    "app/rules.js": """\
function check(name) {
  if (!name) {
    fail();
  } else {
    keep();
  }
  return name;
}
""",
    "app/views.py": """\
@app.post("/projects/<id>/delete")
def delete(id):
    return drop(id)
def drop(id):
    return id
""",
    "app/page.html": """\
<h1>Projects of the team</h1>
{% if form %}
<label>Name of it {{ name }}</label>
{% endif %}
{% if x %}
<p>Seen by nobody at all</p>
{% endif %}
""",
    "app/static/form.css": "label { color: red }\n",
    "NOTES.md": "Notes\n",
    ".gitignore": "__pycache__/\n",
}


def set_team(project, **keys):
    project.configure(team=json.loads((project.root / "surveyor.yaml").read_text()).get("team", {}) | keys)


def repository(project, mode=0):
    """B-5 and B-6 get to the form. B-6 is refused there, and B-2 deletes."""
    for name, text in FILES.items():
        (project.root / name).parent.mkdir(parents=True, exist_ok=True)
        (project.root / name).write_text(text)
    set_team(project, continuous={"mode": mode})
    head = commit_all(project.root)
    checkout = Checkout.of(project.workspace)
    tests = {
        asset.requirement: Reach(content=content_of(project.root, asset.lineage.files), shown={"app/page.html": "1"})
        for asset in project.workspace.require(Assets).assets
    }
    tests["B-5"].ran, tests["B-6"].ran = (
        {"app/rules.py": "3,5", "app/rules.js": "2,5,7"},
        {"app/rules.py": "3-4", "app/rules.js": "2-3,7"},
    )
    for name in ("B-5", "B-6"):
        tests[name].shown, tests[name].requests = {"app/page.html": "1,3"}, ["GET /static/form.css"]
    tests["B-2"].requests = ["POST /board/projects/*/delete"]
    measured, always = (
        {"app/rules.py": "1-7", "app/rules.js": "1-3,5,7"},
        {"app/rules.py": "1-2,6", "app/rules.js": "1"},
    )
    digest = checkout.digest_of(checkout.now.base("HEAD"))
    project.workspace.save(Coverage(commit=head, checkout=digest, measured=measured, always=always, tests=tests))
    commit_all(project.root)
    return project
