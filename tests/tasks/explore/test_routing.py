from html import escape
from urllib.parse import parse_qsl, urlsplit

from apps.server import serve
from rig import Project

HOME = "/main.php?id=home"
FORM = "<form method=post><label>Title <input name=title></label><button>Add {}</button></form>"


def links(**queries):
    return " ".join(f"<a href='{HOME}&{query}'>{name.replace('_', ' ')}</a>" for name, query in queries.items())


def test_screens_that_a_query_selects_are_explored_and_existing_records_left_alone(tmp_path):
    memos, menu = [], links(**{name: f"view={name}" for name in ("news", "help", "about", "terms", "map", "office")})

    def portal(request):
        query = dict(parse_qsl(urlsplit(request.path).query))
        if request.command == "POST":
            memos.extend(dict(parse_qsl(request.body)).values())
            return 303, "", {"Location": request.path}
        if query.get("part") == "memos":
            tools = links(Recent="view=office&part=memos&age=7", Log_out="view=office&part=memos&leave=1")
            rows = "".join(f"<li>{escape(memo)}" for memo in memos)
            return 200, f"<h1>Memos</h1><p>{menu} {tools}</p><ul>{rows}</ul>{FORM.format('memo')}"
        if "owner_id" in query:
            return 200, f"<h1>Diary</h1>{FORM.format('entry')}"
        inner = links(Memos="view=office&part=memos", Diary="view=diary&owner_id=ann") * (query.get("view") == "office")
        return 200, f"<h1>{query.get('view', 'home').title()}</h1><p>{menu} {inner}</p>"

    with serve(portal) as server:
        project = Project.at(tmp_path, server.url, {})
        project.edit("surveyor.yaml", f'{server.url}/"', f'{server.url}{HOME}"')
        (memo,) = project.explore().entities
    filters = {one.name for one in memo.listing.filters}
    assert (memo.name, "Recent" in filters, filters & {"Log out", "news"}) == ("memo", True, set())
    assert not [path for method, path in server.received if method == "POST" and "owner_id" in path]
