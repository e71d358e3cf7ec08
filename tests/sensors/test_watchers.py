import secrets

from apps.server import serve
from governing import governed_project

from surveyor.core.config import load_config
from surveyor.sensors.watchers import sign_of_application, sign_of_files


def test_a_build_is_a_change_and_records_tokens_and_an_outage_are_none(tmp_path):
    site = {"script": "one()", "version": "1.0", "status": 200, "rows": 1}

    def answer(request):
        if request.path == "/":
            return 302, "", {"Location": "/login"}
        if request.path.startswith(("/app.js", "/version")):
            return site["status"], site["version" if "version" in request.path else "script"]
        token, rows = secrets.token_hex(), "".join(f"<li><input name=row{n}>Row {n}" for n in range(site["rows"]))
        scripts = f'<script src="app.js?{token}"></script><script src="{other.url}/a.js"></script>'
        return site["status"], f"{scripts}<script>t='{token}'</script><input type=hidden name={token}><ul>{rows}</ul>"

    with serve(answer) as server, serve(lambda _: (200, "")) as other:
        config = load_config(governed_project(tmp_path, url=server.url).root)

        def signs(**change):
            site.update(change)
            return sign_of_application(config, ""), sign_of_application(config, "version")

        page, version = signs()
        assert page and version and signs(rows=5) == (page, version)
        assert [now != before for now, before in zip(signs(version="1.1"), (page, version), strict=True)] == [
            False,
            True,
        ]
        assert signs(script="two()")[0] not in ("", page)
        assert signs(status=503) == ("", "")
    assert other.received == []


def test_line_ends_are_no_change_to_the_requirements(tmp_path):
    signs = set()
    for text in (b"A\nB\n", b"A\r\nB\r\n", b"A\nC\n"):
        (file := tmp_path / "requirements.md").write_bytes(text)
        signs.add(sign_of_files([file]))
    assert len(signs) == 2
