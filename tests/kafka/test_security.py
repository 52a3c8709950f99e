"""TLS, mutual TLS, SASL and ACLs on a real broker; TLS and a password on a real Redis."""

import base64
import json
import time
from dataclasses import replace

import pytest
import trustme
from aiokafka.protocol.admin import CreateAclsRequest
from cryptography.hazmat.primitives import serialization

from streamer.kafka.check import check_kafka
from streamer.kafka.routes import Routes
from streamer.kafka.sample import sample_topic
from streamer.kafka.settings import Connection
from testbed.kafka_client import Kafka, Record, unique
from testbed.kafka_server import KafkaServer
from testbed.redis_server import RedisServer
from testbed.server import free_port, wait_for
from tests.support.proxy import Proxy
from tests.support.traffic import PARTITIONS, Traffic

PASSWORD = "pw-wombat-lantern"
TOPIC, GROUP, TRANSACTIONAL_ID = 2, 3, 5
READ, WRITE, DESCRIBE_CONFIGS = 3, 4, 10
PREFIXED, ALLOW = 4, 3


@pytest.fixture(scope="module")
def pems(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pems")
    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder / "ca.pem")
    for name in ("server", "client"):
        leaf = authority.issue_cert("127.0.0.1", common_name=name)
        key = serialization.load_pem_private_key(leaf.private_key_pem.bytes(), None)
        lock = serialization.BestAvailableEncryption(PASSWORD.encode())
        pkcs8 = key.private_bytes(  # the only form that Kafka reads
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            lock if name == "client" else serialization.NoEncryption(),
        )
        (folder / f"{name}.pem").write_bytes(pkcs8 + leaf.cert_chain_pems[0].bytes())
    return folder


@pytest.fixture(scope="module")
def broker(pems):
    modules = "org.apache.kafka.common.security"
    logins = {
        "scram-sha-256": f"{modules}.scram.ScramLoginModule required;",
        "scram-sha-512": f"{modules}.scram.ScramLoginModule required;",
        "plain": f'{modules}.plain.PlainLoginModule required user_admin="{PASSWORD}";',
        "oauthbearer": f"{modules}.oauthbearer.OAuthBearerLoginModule required "
        'unsecuredLoginStringClaim_sub="broker";',
    }
    settings = {
        "ssl.keystore.type": "PEM",
        "ssl.keystore.location": str(pems / "server.pem"),
        "ssl.truststore.type": "PEM",
        "ssl.truststore.location": str(pems / "ca.pem"),
        "listener.name.mutual.ssl.client.auth": "required",
        "ssl.principal.mapping.rules": "RULE:^.*$/admin/",
        "sasl.enabled.mechanisms": ",".join(logins).upper(),
        **{
            f"listener.name.{listener}.{name}.sasl.jaas.config": login
            for listener in ("login", "open")
            for name, login in logins.items()
        },
        "listener.name.open.oauthbearer.connections.max.reauth.ms": "5000",
        "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
        "super.users": "User:ANONYMOUS;User:admin",
    }
    users = [("256", "admin"), ("512", "worker")]
    with KafkaServer(
        settings,
        listeners={"TLS": "SSL", "MUTUAL": "SSL", "LOGIN": "SASL_SSL", "OPEN": "SASL_PLAINTEXT"},
        format_args=[
            f"--add-scram=SCRAM-SHA-{bits}=[name={user},password={PASSWORD}]" for bits, user in users
        ],
    ) as server:
        yield server


@pytest.fixture(scope="module")
def kafka(broker):
    return Kafka(broker.brokers)


def write_token(path, lifetime_seconds):
    parts = {"alg": "none"}, {"sub": "admin", "exp": time.time() + lifetime_seconds}
    encoded = [base64.urlsafe_b64encode(json.dumps(part).encode()).decode().rstrip("=") for part in parts]
    path.write_text(".".join(encoded) + ".\n")


@pytest.fixture
def connections(broker, pems, tmp_path):
    write_token(token := tmp_path / "token", 3600)

    def to(listener, **options):
        return Connection(
            brokers=f"127.0.0.1:{broker.ports[listener]}", tls_ca_file=pems / "ca.pem", **options
        )

    return {
        "TLS": to("TLS"),
        "mutual TLS": to("MUTUAL", tls_cert_file=pems / "client.pem", tls_key_password=PASSWORD),
        "PLAIN": to("LOGIN", sasl_mechanism="PLAIN", sasl_username="admin", sasl_password=PASSWORD),
        "SCRAM": to("LOGIN", sasl_mechanism="SCRAM-SHA-256", sasl_username="admin", sasl_password=PASSWORD),
        "OAUTHBEARER": to("LOGIN", sasl_mechanism="OAUTHBEARER", sasl_token_file=token),
    }


@pytest.mark.parametrize("way", ["TLS", "mutual TLS", "PLAIN", "SCRAM", "OAUTHBEARER"])
def test_each_way_in_reads_a_topic(kafka, connections, way):
    topic = kafka.create(unique("secure"))
    kafka.produce(topic, [Record(b"hello")])
    assert [record.value for record in sample_topic(connections[way], topic, 1)] == [b"hello"]


@pytest.mark.parametrize(
    ("way", "mistake", "advice"),
    [
        ("TLS", {"tls_ca_file": None, "security_protocol": "SSL"}, "--tls-ca-file"),
        ("TLS", {"tls_ca_file": None}, "speaks PLAINTEXT"),
        ("mutual TLS", {"tls_cert_file": None}, "client certificate"),
        ("mutual TLS", {"tls_key_password": ""}, "STREAMER_TLS_KEY_PASSWORD"),
        ("SCRAM", {"sasl_password": f"not-{PASSWORD}"}, "refused the login"),
        ("PLAIN", {"sasl_password": f"not-{PASSWORD}"}, "refused the login"),
        ("PLAIN", {"sasl_mechanism": None, "sasl_username": ""}, "wants SASL"),
    ],
)
def test_check_explains_a_wrong_way_in(connections, way, mistake, advice):
    ((ok, text),) = check_kafka(replace(connections[way], **mistake))
    assert not ok
    assert advice in text
    assert PASSWORD not in text


def test_a_token_that_is_refused_is_named(connections):
    connection = connections["OAUTHBEARER"]
    write_token(connection.sasl_token_file, -3600)
    assert list(check_kafka(connection)) == [(False, "the token in --sasl-token-file has expired")]
    connection.sasl_token_file.write_text(PASSWORD)
    ((ok, text),) = check_kafka(connection)
    assert not ok
    assert "refused the token" in text
    assert PASSWORD not in text


def test_a_worker_waits_for_an_expired_token_to_be_renewed(stream, broker, tmp_path):
    write_token(token := tmp_path / "token", 3600)
    stream.variables["STREAMER_BROKERS"] = f"127.0.0.1:{broker.ports['OPEN']}"  # it ends each login soon
    login = ["--security-protocol", "SASL_PLAINTEXT", "--sasl-mechanism", "OAUTHBEARER"]
    with Traffic(stream, per_second=50) as traffic:
        worker = stream.start(*login, "--sasl-token-file", str(token))
        traffic.wait_flowing(worker)
        write_token(token, -3600)
        worker.wait_until(lambda: "has expired" in worker.get("/ready")[1], "/ready to name the token")
        write_token(token, 3600)
    stream.wait_caught_up(worker)
    traffic.audit(duplicates_allowed=True)


def test_sasl_extensions_go_with_the_token(broker, connections):
    with Proxy(broker.ports["OPEN"]) as tap:
        connection = replace(
            connections["OAUTHBEARER"],
            brokers=f"127.0.0.1:{tap.port}",
            security_protocol="SASL_PLAINTEXT",
            tls_ca_file=None,
            sasl_extensions="logicalCluster=lkc-1, identityPoolId=pool-2",
        )
        assert [ok for ok, _ in check_kafka(connection)] == [True]
    assert b"\1logicalCluster=lkc-1\1identityPoolId=pool-2\1\1" in tap.sent


def allow(kafka, *grants):
    for kind, name, operation in grants:
        request = CreateAclsRequest(kind, name, PREFIXED, "User:worker", "*", operation, ALLOW)
        response = kafka.admin(lambda admin, request=request: admin._send_request(request))
        assert response.creation_responses[0][0] == 0


def test_a_worker_with_scram_over_tls_and_only_the_documented_rights(new_stream, kafka, connections, pems):
    port = free_port()
    tls = ["--tls-cert-file", pems / "server.pem", "--tls-key-file", pems / "server.pem"]
    tls += ["--port", 0, "--tls-port", port, "--tls-auth-clients", "no"]
    with RedisServer(*map(str, tls), "--requirepass", PASSWORD):
        stream = new_stream(kafka, f"rediss://:{PASSWORD}@127.0.0.1:{port}/0?ssl_ca_certs={pems / 'ca.pem'}")
        connection = replace(connections["SCRAM"], sasl_mechanism="SCRAM-SHA-512", sasl_username="worker")
        stream.variables |= {
            "STREAMER_BROKERS": connection.brokers,
            "STREAMER_TLS_CA_FILE": str(pems / "ca.pem"),
            "STREAMER_SASL_MECHANISM": "SCRAM-SHA-512",
            "STREAMER_SASL_USERNAME": "worker",
            "STREAMER_SASL_PASSWORD": PASSWORD,
            "STREAMER_LOG_LEVEL": "debug",
        }
        routes = Routes.of(
            [stream.source], [stream.target], group=stream.group, dead_letters=stream.dead_letters
        )

        def complaints():
            return " ".join(text for ok, text in check_kafka(connection, routes) if not ok)

        traffic = Traffic(stream)
        traffic.send(200)
        allow(kafka, (TOPIC, stream.source, READ))
        wait_for(lambda: f"cannot read the settings of {stream.source}" in complaints(), "the ACL")
        allow(kafka, (TOPIC, stream.source, DESCRIBE_CONFIGS))
        wait_for(lambda: f"{stream.target} must exist with at least 4 partitions" in complaints(), "the ACL")

        kafka.create(stream.target, PARTITIONS)
        kafka.create(stream.dead_letters)
        allow(kafka, (TOPIC, stream.target, DESCRIBE_CONFIGS))
        allow(kafka, (TOPIC, stream.target, WRITE), (TOPIC, stream.dead_letters, WRITE))
        wait_for(lambda: complaints().startswith("this client may not use the group"), "the ACLs")
        shut_out = stream.start()
        assert shut_out.wait_exit() == 1
        assert "GroupAuthorizationFailedError" in shut_out.output

        allow(kafka, (GROUP, stream.group, READ))
        wait_for(lambda: not complaints(), "the ACLs")
        shut_out = stream.start("--exactly-once")
        assert shut_out.wait_exit() == 2
        assert f"Write on transactional ids that start with {stream.group}/" in shut_out.output

        allow(kafka, (TRANSACTIONAL_ID, f"{stream.group}/", WRITE))
        stream.wait_caught_up(stream.start("--exactly-once"))
        traffic.audit(duplicates_allowed=False)
    assert PASSWORD not in "".join(worker.output for worker in stream.workers)
