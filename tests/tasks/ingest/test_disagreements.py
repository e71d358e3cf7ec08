import json

import pytest

from surveyor.core.requirements import Review
from surveyor.tasks.review import review

MODELS = """
    from django.db import models
    class BlogPost(models.Model):
        title = models.CharField(_("headline"), max_length=200)
        summary = models.TextField(max_length=500, blank=True)
    class Author(models.Model):
        title = models.CharField(max_length=10)
"""
API = """
    openapi: 3.0.3
    servers: [{url: /api}]
    paths:
      /posts:
        get: {responses: {200: {}}}
        post: {responses: {201: {}, 4XX: {}}}
      /posts/{id}:
        get: {responses: {200: {}}}
        delete: {responses: {204: {}}}
    components:
      securitySchemes: {key: {type: apiKey}}
      schemas:
        NewBlogPost:
          properties:
            title: {type: string, maxLength: 150}
            summary: {type: string, maxLength: 500}
"""


def found(knowledge):
    return [
        (one.kind, one.subject, *(f"{side.says} {side.source}" for side in one.sides))
        for one in knowledge.disagreements
    ]


def har(*calls):
    entries = [
        {
            "startedDateTime": "2030-01-01T00:00:00Z",
            "request": {
                "method": method,
                "url": url,
                "headers": [{"name": "Authorization", "value": "Bearer sesame-opens"}],
            },
            "response": {"status": status, "content": {"mimeType": kind, "text": '{"entries": [1]}'}},
        }
        for method, url, status, kind in calls
    ]
    return '{"log": {"entries": [\n' + ",\n".join(map(json.dumps, entries)) + "\n]}}"


def test_a_requirement_is_set_against_the_field_that_it_names(read, tmp_path):
    requirements = """
        - R-1: The title of a blog post must not be longer than 100 characters.
        - R-2: The system shall reject a blog post that has no summary.
        - R-3: The title of an author must not be longer than 10 characters.
        - R-4: The title of a comment must not be longer than 30 characters.
    """
    knowledge = read({"models.py": MODELS, "requirements.md": requirements})
    assert found(knowledge) == [
        ("limit", "BlogPost.title", "at most 100 characters requirements.md:1", "at most 200 characters models.py:3"),
        ("required", "BlogPost.summary", "required requirements.md:2", "optional models.py:4"),
    ]
    assert [(tie.requirement, tie.agrees) for tie in knowledge.ties] == [("R-1", False), ("R-2", False), ("R-3", True)]
    reviewed = review([tmp_path / "requirements.md"], tmp_path).requirements
    reviewed[0].text = reviewed[0].text.replace("100", "200")
    assert [one.requirement for one in knowledge.standing(Review(requirements=reviewed))] == ["R-2"]


@pytest.mark.parametrize(
    ("sentence", "says"),
    [
        ("A blog post's headline must be between 5 and 90 characters.", "at most 90 characters"),
        ("Blog post titles are limited to 1,000 characters.", "at most 1000 characters"),
        ("Each blog post must have a title of at most 90 characters.", "at most 90 characters"),
        ("The maximum length of a blog post's title must be 90 characters.", "at most 90 characters"),
        ("The title of a blog post cannot exceed 90 characters.", "at most 90 characters"),
        ("The title of a blog post must have at most 200 characters.", None),
        ("The title of a blog post must be longer than 90 characters.", None),
        ("The list must show the title of a blog post in at most 90 characters.", None),
        ("We must reject a blog post title of at least 201 characters.", None),
        ("A blog post must have a title and a summary of at most 90 characters.", None),
        ("A blog post must have a title and a teaser of at most 90 characters.", None),
        ("If the title of a blog post is longer than 90 characters, the list must not wrap.", None),
        ("A title must have at most 90 characters.", None),
    ],
)
def test_a_rule_in_a_document_counts_only_if_it_is_plain(read, sentence, says):
    knowledge = read({"models.py": MODELS, "guide.md": sentence})
    assert [one.sides[0].says for one in knowledge.disagreements] == [says] * bool(says)


def test_a_form_may_keep_a_limit_that_its_model_lacks(read):
    form = "class BlogPostForm(FlaskForm):\n    title = StringField(validators=[Length(max=90)])"
    rule = "The title of a blog post must have at most 90 characters."
    assert found(read({"models.py": MODELS, "forms.py": form, "guide.md": rule})) == []


def test_what_only_looks_like_another_rule_is_no_disagreement(read):
    code = """
        class Member(Base):
            password = Column(String(128))
        class MemberUpdate(BaseModel):
            name: str | None = None
            age: int = Field(ge=18)
    """
    requirements = """
        - R-1: The password of a member must not be longer than 64 characters.
        - R-2: The system shall reject a member that has no name.
        - R-3: The age of a member must not be negative.
    """
    knowledge = read({"models.py": code, "requirements.md": requirements})
    assert (found(knowledge), [(tie.requirement, tie.agrees) for tie in knowledge.ties]) == ([], [("R-3", True)])


def test_a_contract_is_set_against_the_code(read):
    server = """
        const app = express();
        app.get("/api/posts", list);
        app.post("/api/posts", requireAuth, add);
        app.get("/api/posts/:slug", show);
        app.post("/api/posts/:slug/pin", pin);
        app.get("/about", (req, res) => res.render("about"));
    """
    assert found(read({"models.py": MODELS, "api.yaml": API, "copy.yaml": API, "server.js": server})) == [
        ("limit", "BlogPost.title", "at most 150 characters api.yaml:15", "at most 200 characters models.py:3"),
        ("access", "POST /api/posts", "open to anyone api.yaml:6", "requireAuth server.js:3"),
        ("unlisted_route", "POST /api/posts/{slug}/pin", "POST /api/posts/{slug}/pin server.js:5"),
        ("unbuilt", "DELETE /api/posts/{id}", "DELETE /api/posts/{id} api.yaml:9"),
    ]


def test_an_endpoint_is_not_missed_while_a_route_without_its_prefix_may_be_it(read):
    server = "app.all('/api/posts', list); app.get('/api/posts/:id', show); router.delete('/:id', drop);"
    assert found(read({"api.yaml": API, "server.js": server})) == []


def test_the_contract_of_another_service_is_not_held_against_the_code(read):
    assert found(read({"api.yaml": API, "server.js": "express().get('/api/cars', list);"})) == []


def test_recorded_calls_are_set_against_the_contract_and_keep_no_secret(read):
    recording = har(
        ("GET", "https://me:hunter2@blog.test/", 200, "text/html"),
        ("GET", "https://blog.test/api/posts/7?session=hunter2", 200, "application/json"),
        ("GET", "https://blog.test/api/posts/8", 500, "application/json"),
        ("POST", "https://blog.test/api/posts", 422, "application/json"),
        ("POST", "https://blog.test/api/share/sesame-opens", 200, "application/json"),
        ("POST", "https://counter.test/hit", 200, "application/json"),
        ("GET", "https://blog.test/manifest.json", 200, "application/json"),
    )
    knowledge = read({"api.yaml": API, "a.har": recording, "ui.js": "axios.get('/posts'); axios.put('/posts');"})
    assert found(knowledge) == [
        ("unlisted_status", "GET /api/posts/{id}", "500 a.har:3", "200 api.yaml:8"),
        ("unlisted_call", "POST /api/share/{secret}", "POST /api/share/{secret} a.har:6"),
        ("unlisted_call", "PUT …/posts", "PUT …/posts ui.js:1"),
    ]
    assert [(one.requests, one.calls) for one in knowledge.recordings] == [(7, 7)]
    assert [secret for secret in ("hunter2", "sesame") if secret in knowledge.model_dump_json()] == []


def test_a_recording_that_no_browser_made_is_skipped(read):
    recording = json.loads(har(("GET", "https://blog.test/", 302, "")))
    recording["log"]["entries"][0]["response"]["headers"] = [{"name": "Location", "value": "http://[torn"}]
    assert read({"a.har": json.dumps(recording)}).skipped == [
        "Cannot read a.har: it holds a value that no browser would have recorded."
    ]
