import subprocess
import sys
from pathlib import Path

import pytest

from streamer.cli.kafka_options import Topics
from streamer.errors import ConfigError
from streamer.kafka.routes import Routes
from streamer.kafka.settings import Connection

LOGIN = {"sasl_mechanism": "PLAIN", "sasl_username": "svc", "sasl_password": "hunter2"}
TOKEN = {"sasl_mechanism": "OAUTHBEARER", "sasl_token_file": Path("token")}


def test_one_source_needs_nothing_else():
    routes = Routes.of(["chat"])
    assert (routes.target_of("chat"), routes.dead_letters) == (
        "chat.clean",
        "streamer-topic.clean.dead-letters",
    )


def test_pipelines_with_different_targets_get_different_groups():
    assert Routes.of(["raw"], ["redacted"]).group != Routes.of(["raw"], ["faked"]).group


def test_sources_pair_with_targets_however_they_are_listed():
    routes = Topics(source=["a,b", "c"], target=["x", "y, z"]).routes()
    assert [routes.target_of(source) for source in "abc"] == ["x", "y", "z"]


def test_a_pattern_matches_whole_names_and_no_internal_topic():
    routes = Routes.of(pattern=r"raw\.(\w+)|__.*", targets=["clean.{1}"])
    assert list(filter(routes.reads, ["raw.a", "raw.a.b", "xraw.a", "__consumer_offsets"])) == ["raw.a"]
    assert routes.target_of("raw.web") == "clean.web"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"sources": ["a"], "targets": ["a"]}, "its own output"),
        ({"sources": ["a", "b"], "targets": ["b", "c"]}, "its own output"),
        ({"sources": ["a", "a.clean"]}, "its own output"),
        ({"sources": ["a"], "dead_letters": "a"}, "its own output"),
        ({"pattern": "log.*", "targets": ["logs-clean"]}, "its own output"),
        ({"pattern": ".*"}, "its own output"),
        ({"sources": ["a"], "targets": ["b"], "dead_letters": "b"}, "both"),
        ({"sources": ["a", "b", "c"], "targets": ["x", "y"]}, "one for each"),
        ({"sources": ["a", "a"]}, "twice"),
        ({"sources": ["a"], "pattern": "b"}, "either"),
        ({"sources": ["a/b"]}, "legal"),
        ({"sources": ["a"], "targets": ["{name}"]}, "may hold only"),
        ({"pattern": "("}, "not a regular expression"),
    ],
)
def test_wrong_routes_are_refused(arguments, complaint):
    with pytest.raises(ConfigError, match=complaint):
        Routes.of(**arguments)


@pytest.mark.parametrize(
    ("arguments", "protocol"),
    [
        ({}, "PLAINTEXT"),
        ({"tls_ca_file": Path("ca.pem")}, "SSL"),
        (LOGIN, "SASL_SSL"),
        ({**LOGIN, "security_protocol": "SASL_PLAINTEXT"}, "SASL_PLAINTEXT"),
    ],
)
def test_credentials_go_without_tls_only_on_request(arguments, protocol):
    assert Connection(**arguments).protocol == protocol


@pytest.mark.parametrize(
    "arguments",
    [
        {"tls_ca_file": Path("ca.pem"), "security_protocol": "PLAINTEXT"},
        {"tls_key_file": Path("key.pem")},
        {"sasl_username": "svc"},
        {"security_protocol": "SASL_SSL"},
        {"sasl_mechanism": "OAUTHBEARER"},
        {**LOGIN, "sasl_password": ""},
        {**LOGIN, "sasl_extensions": "cluster=a"},
        {**TOKEN, "sasl_extensions": "cluster"},
        {**TOKEN, "sasl_extensions": "auth=Bearer other"},
        {**TOKEN, "sasl_extensions": "cluster=a\x01auth=Bearer other"},
        {**LOGIN, "security_protocol": "SSL"},
    ],
)
def test_a_security_setting_is_never_ignored(arguments):
    with pytest.raises(ConfigError):
        Connection(**arguments)


def test_a_password_comes_from_a_file_and_never_prints(tmp_path, monkeypatch):
    (tmp_path / "password").write_text("hunter2\n")
    monkeypatch.setenv("STREAMER_SASL_PASSWORD_FILE", str(tmp_path / "password"))
    connection = Connection(sasl_mechanism="PLAIN", sasl_username="svc")
    assert connection.sasl_password == "hunter2"
    assert "hunter2" not in repr(connection)


def test_the_command_line_loads_no_kafka_client():
    code = "import sys, streamer.cli.scan; print([*{'aiokafka', 'faust', 'aiohttp'} & {*sys.modules}])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
