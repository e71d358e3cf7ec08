from html import escape
from urllib.parse import parse_qsl

from apps.server import serve
from rig import Project

from surveyor.tasks.ingest import Sources, ingest

CODE = """
app = Flask(__name__)
class Memo(BaseModel):
    title: str = Field(min_length=30)
@app.get("/desk/memos")
def memos(): return render_template("memos.html")
@app.get("/desk/gone")
def gone(): ...
@app.get("/desk/tidy")
def delete_everything(): ...
@app.get("/desk/payroll")
def payroll(): ...
@app.get("/desk/logout")
def leave(): ...
@app.post("/desk/sweep")
def sweep(): ...
@app.get("/desk/memos/<id>")
def memo(id): ...
@app.get("/desk/count")
def count(): return jsonify(1)
@app.get("/elsewhere")
def elsewhere(): ...
"""
FORM = "<form method=post><label>Title <input name=title></label><button>Add memo</button></form>"


def test_an_unlinked_page_is_visited_with_caution_and_its_form_filled_within_unshown_limits(tmp_path):
    memos = []

    def desk(request):
        if request.path != "/desk/memos":
            return (200, "<h1>Desk</h1>") if request.path == "/desk/" else (404, "")
        title = dict(parse_qsl(request.body)).get("title")
        if title is not None:
            memos.extend([title] * (len(title) >= 30))
            return 303, "", {"Location": "/desk/memos"}
        return 200, f"<h1>Memos</h1><ul>{''.join(f'<li>{escape(memo)}' for memo in memos)}</ul>{FORM}"

    with serve(desk) as server:
        project = Project.at(tmp_path, server.url, {}, avoid=["payroll"])
        project.edit("surveyor.yaml", f'{server.url}/"', f'{server.url}/desk/"')
        (tmp_path / "app.py").write_text(CODE)
        app = project.explore(knowledge=ingest(Sources(tmp_path)))
    assert ([entity.name for entity in app.entities], app.findings) == (["memo"], [])
    assert {path for _, path in server.received} - {"/favicon.ico"} == {"/desk/", "/desk/memos", "/desk/gone"}
