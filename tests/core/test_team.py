import io
import zipfile

import pytest
from governing import governed_project, refused

from surveyor.core import parcels
from surveyor.core.config import load_config
from surveyor.core.naming import deployment_of, pool_of, secret_variables


@pytest.mark.parametrize(
    ("team", "key"),
    [
        ({"schedule": "every night"}, "schedule"),
        ({"schedule": 1}, "schedule"),
        ({"timezone": "Mars/Olympus"}, "timezone"),
        ({"name": "My Shop"}, "name"),
        ({"shares": 1000}, "shares"),
        ({"notify": "slack"}, "notify"),
        ({"repository": "https://me:hunter2@example.test/shop.git"}, "repository"),
        ({"store": {}}, "store"),
        ({"store": {"url": "gs://bucket"}}, "store"),
        ({"store": {"url": "s3://bucket", "endpoint": "http://me:hunter2@example.test"}}, "store"),
        ({"store": {"url": "s3://bucket", "block": "evidence"}}, "store"),
        ({"store": {"url": "s3://bucket", "link_hours": 500}}, "store"),
        ({"forge": {"repository": "qa/.."}}, "forge"),
        ({"watch": {"address": "https://example.test/version"}}, "watch"),
        ({"continuous": {"mode": 5}}, "continuous"),
        ({"continuous": {"mode": True}}, "continuous"),
    ],
)
def test_a_wrong_setting_is_named_and_not_quoted(tmp_path, team, key):
    governed_project(tmp_path).configure(team=team)
    with refused("config_invalid") as caught:
        load_config(tmp_path)
    assert f"team.{key}" in caught.value.message and "hunter2" not in caught.value.message


def test_names_follow_the_file_and_not_the_folder(tmp_path):
    project = governed_project(tmp_path, url="https://shop.example.test")
    staging = {"url": "https://staging.example.test", "headers": {"X-Key": {"env": "KEY"}}}
    project.configure(environments={"Staging": staging}, actors={"a": {"username": "a", "password_env": "A"}})
    config = load_config(tmp_path, "Staging")
    assert (deployment_of(config), pool_of(config)) == ("shop-example-test-staging", "surveyor-shop-example-test")
    assert secret_variables(config) == ["A", "KEY"]


@pytest.mark.parametrize("name", ["../up", "/absolute", "a/../../up", "a//b", ""])
def test_a_parcel_cannot_name_a_file_outside(tmp_path, name):
    with zipfile.ZipFile(parcel := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo(name), "text")
    with refused("parcel_damaged"):
        parcels.unpack(parcel.getvalue(), tmp_path / "in")
    assert [*tmp_path.iterdir()] == []


def test_a_parcel_keeps_content_and_the_right_to_run_and_has_a_limit(tmp_path, monkeypatch):
    (tmp_path / "start é").write_bytes(b"\xff\r\n")
    (tmp_path / "start é").chmod(0o700)
    parcel = parcels.pack(tmp_path, ["start é", "missing"])
    assert parcels.unpack(parcel, tmp_path / "out") == ["start é"]
    assert (copy := tmp_path / "out/start é").read_bytes() == b"\xff\r\n" and copy.stat().st_mode & 0o100
    monkeypatch.setattr(parcels, "MAX_MB", 0)
    with refused("project_too_large"):
        parcels.unpack(parcel, tmp_path / "out")
