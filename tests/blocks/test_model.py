import json
import time

import pytest
from apps.models import JSON, scripted
from apps.server import serve
from prefect.settings import PREFECT_API_URL, temporary_settings

from surveyor.blocks import LanguageModel
from surveyor.core.model import ModelConfig, NoAnswer

both = pytest.mark.parametrize("protocol", ["openai", "anthropic"])


def ask(url, protocol="openai", key=None, seconds=60):
    model = LanguageModel(url=f"{url}/v1", model="m", protocol=protocol, key=key)
    return model.ask("Be brief.", "Hello?", max_tokens=7, seconds=seconds)


@both
def test_only_the_configured_key_is_sent_whatever_the_environment_holds(protocol, monkeypatch):
    for name in ("API_KEY", "AUTH_TOKEN", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"{protocol.upper()}_{name}", "ambient")
    monkeypatch.setenv(f"{protocol.upper()}_CUSTOM_HEADERS", "X-Team: ambient\nAuthorization: Bearer ambient")
    with serve(lambda request: (500, "")) as elsewhere, scripted("Hi.") as server:
        for name in (f"{protocol.upper()}_BASE_URL", "HTTP_PROXY", "http_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, elsewhere.url)
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        for key in (None, "own-key"):
            answer = ask(server.url, protocol, key)
            assert ("ambient" in str(server.headers), "own-key" in str(server.headers)) == (False, bool(key))
    assert (answer.text, answer.input_tokens, answer.output_tokens) == ("Hi.", 100, 10)
    assert (server.asked[0]["max_tokens"], "tools" in server.asked[0], elsewhere.received) == (7, False, [])


@both
@pytest.mark.parametrize(
    ("reply", "said", "billed"),
    [
        ((401, '{"error": "bad key own-key"}', JSON), "status 401; check its key", False),
        ((503, "busy"), "status 503", True),
        ((200, "<h1>Welcome</h1>"), "no answer in the", True),
        ((200, "{", JSON), "no answer in the", True),
        ((200, '{"choices": [], "content": 3}', JSON), "no answer in the", True),
        ((200, " " * 1_000_001, JSON), "over 1,000,000 bytes", True),
        (lambda request: None, "hung up", True),
    ],
    ids=["key", "busy", "page", "cut", "shape", "huge", "hang-up"],
)
def test_trouble_is_one_call_and_a_plain_reason(protocol, reply, said, billed):
    with scripted(reply) as server, pytest.raises(NoAnswer, match=said) as failure:
        ask(server.url, protocol, "own-key")
    assert (len(server.asked), failure.value.billed, "own-key" in str(failure.value)) == (1, billed, False)


@both
def test_a_redirect_is_not_followed(protocol):
    with scripted("Hi.") as elsewhere, scripted((307, "", {"Location": f"{elsewhere.url}/v1/messages"})) as server:
        with pytest.raises(NoAnswer, match="307"):
            ask(server.url, protocol, "own-key")
        assert elsewhere.received == []


def test_an_answer_that_trickles_in_is_cut_off():
    def trickle(request):
        request.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: application/json\r\n\r\n")
        for _ in range(600):
            request.wfile.write(b" ")
            time.sleep(0.05)

    with scripted(trickle) as server, pytest.raises(NoAnswer, match=r"within 0\.5 seconds"):
        ask(server.url, seconds=0.5)


def test_a_model_that_wants_the_newer_name_for_the_limit_gets_it():
    refusal = (400, json.dumps({"error": {"message": "no", "param": "max_tokens"}}), JSON)
    with scripted(refusal, "Hi.") as server:
        assert ask(server.url).text == "Hi."
    assert server.asked[1]["max_completion_tokens"] == 7


def test_a_key_must_be_where_the_configuration_says(monkeypatch):
    config = ModelConfig(name="m", url="http://127.0.0.1:9/v1", key_env="TEST_MODEL_KEY")
    with pytest.raises(NoAnswer, match="TEST_MODEL_KEY"):
        LanguageModel.configured(config)
    monkeypatch.setenv("TEST_MODEL_KEY", "own-key\n")
    model = LanguageModel.configured(config)
    assert (model.key.get_secret_value(), "own-key" in repr(model)) == ("own-key", False)


def test_a_saved_key_goes_only_to_the_origin_that_it_was_saved_for(team_server):
    def configured(url, block="team-model"):
        return LanguageModel.configured(ModelConfig(name="other", url=url, key_block=block))

    with temporary_settings({PREFECT_API_URL: team_server["PREFECT_API_URL"]}):
        LanguageModel(url="http://127.0.0.1:9/v1", model="m", key="own-key").save("team-model")
        assert configured("http://127.0.0.1:9/v2").key.get_secret_value() == "own-key"
        with pytest.raises(NoAnswer, match="another address"):
            configured("http://127.0.0.1:10/v1")
        with pytest.raises(NoAnswer, match="no block named"):
            configured("http://127.0.0.1:9/v1", "missing")


@pytest.mark.parametrize(
    "more", [{"url": None}, {"url": "https://me:key@127.0.0.1/"}, {"max_cost": 1}, {"key_env": "A", "key_block": "b"}]
)
def test_settings_that_cannot_be_kept_are_refused(more):
    settings = {name: value for name, value in ({"name": "m", "url": "http://127.0.0.1:9"} | more).items() if value}
    with pytest.raises(ValueError, match="validation error"):
        ModelConfig(**settings)
