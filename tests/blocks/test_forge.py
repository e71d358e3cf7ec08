import pytest
from forges import scripted
from governing import refused

from surveyor.blocks import Forge, rest

REPOSITORY = (200, {"clone_url": "there"})
TOKEN = "token-0123456789"


def forge_at(server):
    return Forge(url=server.url, repository="qa/shop", token=TOKEN)


@pytest.fixture
def waits(monkeypatch):
    clock = type("Clock", (), {"time": staticmethod(lambda: 1000), "sleep": staticmethod((waited := []).append)})
    monkeypatch.setattr(rest, "time", clock)
    return waited


@pytest.mark.parametrize(
    ("refusals", "expected"),
    [
        ([(429, {}, {"retry-after": 7})], [7]),
        ([(403, {}, {"x-ratelimit-remaining": 0, "x-ratelimit-reset": 1030})], [31]),
        ([(403, {"message": "You have exceeded a secondary rate limit."})] * 3, [60, 120, 240]),
        ([(502, None)], [1]),
        ([(301, None, {"location": "/repositories/7"})], []),
    ],
)
def test_it_waits_as_long_as_it_is_told_and_asks_again(waits, refusals, expected):
    answers = iter([*refusals, REPOSITORY])
    with scripted(lambda *_: next(answers)) as server:
        assert forge_at(server).clone_url() == "there"
    assert waits == expected


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        ((403, {}, {"x-ratelimit-remaining": 0, "x-ratelimit-reset": 4000}), "rate_limited"),
        ((403, {"message": f"Bad credentials: {TOKEN}"}), "forge_refused"),
        ((502, None), "forge_failed"),
    ],
)
def test_a_long_wait_a_refusal_and_a_write_in_doubt_are_not_tried_again(waits, answer, code):
    with scripted(lambda *_: answer) as server, refused(code) as caught:
        forge_at(server).open_pull_request("a", "b", "Title", "Text")
    assert (len(server.asked), waits) == (1, []) and TOKEN not in caught.value.message


def test_the_token_follows_no_link_to_another_origin():
    with scripted(lambda *_: (200, [])) as other:
        link = {"link": f'<{other.url}/more>; rel="next"'}
        with scripted(lambda *_: (200, [], link)) as server, refused("forge_failed"):
            forge_at(server).pull_request_from("branch")
    assert other.asked == []


def test_a_job_finds_its_own_comment_on_a_later_page_and_leaves_a_copy_alone():
    def comment(number, login):
        return {
            "id": number,
            "body": "<!-- m -->\nOld",
            "user": {"login": login, "type": "Bot" if "[" in login else "User"},
            "html_url": f"#{number}",
        }

    def answer(method, path):
        if path == "/user":
            return 403, {"message": "Resource not accessible by integration"}
        if "page=2" in path or method == "PATCH":
            return 200, [comment(2, "github-actions[bot]")]
        return 200, [comment(1, "stranger")], {"link": '</repositories/7/issues/5/comments?page=2>; rel="next"'}

    with scripted(answer) as server:
        assert [forge_at(server).keep_comment(5, "<!-- m -->", text) for text in ("Old", "New")] == ["#2", "#2"]
    written = [one for one in server.asked if one[0] != "GET"]
    assert written == [("PATCH", "/repos/qa/shop/issues/comments/2", {"body": "<!-- m -->\nNew"})]
