"""Reading schemas from a Confluent Schema Registry. Nothing is ever written to it."""

import ssl
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote
from uuid import UUID

import httpx

from streamer.caches import LruCache, TtlCache
from streamer.codecs.typed.codec import Schema
from streamer.errors import ConfigError, Unavailable
from streamer.kafka.settings import FormatSettings, secret

_TIMEOUT_SECONDS = 10
_REMEMBERED = 10_000
_UNKNOWN_SECONDS = 10  # a schema may yet be imported under its id
_NO_SUCH_SCHEMA = (40401, 40402, 40403)  # subject, version, schema; any other 404 is a wrong URL
_PREFIX = "STREAMER_SCHEMA_REGISTRY_"


class Registry:
    """Safe to call from several threads."""

    def __init__(self, settings: FormatSettings) -> None:
        self._urls = settings.registry_urls
        self._known: LruCache[bytes, Schema] = LruCache(_REMEMBERED)  # an id never changes its meaning
        self._unknown: TtlCache[bytes, bool] = TtlCache(_REMEMBERED, _UNKNOWN_SECONDS)
        username, password = settings.schema_registry_username, secret(f"{_PREFIX}PASSWORD")
        if bool(username) != bool(password):
            raise ConfigError(f"--schema-registry-username and {_PREFIX}PASSWORD go together")
        if username and secret(f"{_PREFIX}TOKEN"):
            raise ConfigError(f"give --schema-registry-username or {_PREFIX}TOKEN, not both")
        self._client = httpx.Client(
            auth=(username, password) if username else None,
            verify=_tls_context(settings),
            timeout=_TIMEOUT_SECONDS,
        )

    def ping(self) -> str:
        """Raises `Unavailable`."""
        if not isinstance(self._get("schemas/types"), list):
            raise Unavailable(
                f"{self._urls[0]} does not answer as a schema registry: check --schema-registry"
            )
        return f"{self._urls[0]} answers"

    def schemas(self, ids: Iterable[bytes]) -> dict[bytes, Schema]:
        """Those that the registry knows. Raises `Unavailable` if it cannot say."""
        found = {}
        for id in ids:
            if (schema := self._known.get(id)) is None and id not in self._unknown:
                if schema := self._fetch(id):
                    self._known[id] = schema
                else:
                    self._unknown[id] = True
            if schema:
                found[id] = schema
        return found

    def close(self) -> None:
        self._client.close()

    def _fetch(self, id: bytes) -> Schema | None:
        if id[0] == 0 and not 0 < (number := int.from_bytes(id)) < 2**31:
            return None  # no registry gives these, and some fail on them
        path = f"schemas/guids/{UUID(bytes=id[1:])}" if id[0] else f"schemas/ids/{number}"
        try:
            if (answer := self._get(path)) is None:
                return None
            kind = answer.get("schemaType", "AVRO").lower()
            query = {"format": "serialized"} if kind == "protobuf" else {}  # descriptors, in place of source
            answer = self._get(path, query) if query else answer
            references: dict[str, str] = {}
            wanted = list(answer.get("references") or ())
            for each in wanted:
                if each["name"] not in references:
                    version = f"subjects/{quote(each['subject'], safe='')}/versions/{int(each['version'])}"
                    if (other := self._get(version, {**query, "deleted": "true"})) is None:
                        return None
                    references[each["name"]] = other["schema"]
                    wanted += other.get("references") or ()
            return Schema(kind, answer["schema"], tuple(references.items()))
        except (AttributeError, LookupError, TypeError, ValueError):
            raise Unavailable("the schema registry's answer holds no schema") from None

    def _get(self, path: str, query: dict[str, str] | None = None) -> Any:
        """None if there is no such schema. The first server that answers is asked first from then on."""
        problems, urls = [], self._urls
        for url in urls:
            try:
                answer = self._ask(url, path, query)
            except Unavailable as problem:
                problems.append(problem)
            else:
                self._urls = sorted(urls, key=url.__ne__)
                return answer
        raise problems[0]

    def _ask(self, url: str, path: str, query: dict[str, str] | None) -> Any:
        registry = f"the schema registry at {url}"
        token = secret(f"{_PREFIX}TOKEN")  # read each time, so that it can be renewed
        try:
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            response = self._client.get(f"{url}/{path}", params=query, headers=headers)
        except (httpx.HTTPError, OSError, UnicodeError) as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                raise Unavailable(f"{registry} is not trusted: see --schema-registry-ca-file") from None
            raise Unavailable(
                f"cannot talk to {registry} ({type(error).__name__}): check the URL, and whether it wants a "
                "client certificate"
            ) from None
        status = response.status_code
        if status in (401, 403):
            raise Unavailable(f"{registry} refused the login, or the right to read a schema (HTTP {status})")
        try:
            if status == 200:
                return response.json() or {}
            if status == 404 and response.json()["error_code"] in _NO_SUCH_SCHEMA:
                return None
        except (ValueError, LookupError, TypeError):
            pass
        raise Unavailable(f"{registry} gave no answer of a registry's (HTTP {status})")


def _tls_context(settings: FormatSettings) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=settings.schema_registry_ca_file)
        if certificate := settings.schema_registry_cert_file:
            context.load_cert_chain(
                certificate, settings.schema_registry_key_file, secret(f"{_PREFIX}KEY_PASSWORD")
            )
    except OSError as error:
        raise ConfigError(
            f"cannot load the schema registry's TLS files ({error.strerror}). They must be PEM; "
            f"an encrypted key needs {_PREFIX}KEY_PASSWORD"
        ) from None
    return context
