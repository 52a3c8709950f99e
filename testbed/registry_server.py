"""A stand-in for Confluent Schema Registry: as much of its REST API as serializers and the worker use."""

import json
import ssl
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Self
from urllib.parse import parse_qs, unquote, urlsplit


class RegistryServer(ThreadingHTTPServer):
    """Set `failure` to a status to have every request fail, and `authorization` to require that header."""

    def __init__(self, tls: ssl.SSLContext | None = None) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self.server_port}"
        self.failure: int | None = None
        self.authorization: str | None = None
        self.requests: list[tuple[str, str]] = []
        self._schemas: list[dict] = []
        self._subjects: dict[str, list[int]] = {}

    def register(self, subject: str, schema: dict) -> dict:
        schema = {name: schema[name] for name in ("schema", "schemaType", "references") if schema.get(name)}
        if schema.get("schemaType") == "AVRO":  # the real one leaves it out
            del schema["schemaType"]
        if schema not in self._schemas:
            self._schemas.append(schema)
        versions = self._subjects.setdefault(subject, [])
        if (id := self._schemas.index(schema) + 1) not in versions:
            versions.append(id)
        return self._describe(id) | {"subject": subject, "version": versions.index(id) + 1}

    def answer(self, path: list[str], query: dict, body: dict | None) -> tuple[int, object]:
        match path:
            case ["subjects", subject, *_] if body:
                return 200, self.register(subject, body)
            case ["schemas", "types"]:
                return 200, ["JSON", "PROTOBUF", "AVRO"]
            case ["schemas", "ids" | "guids" as kind, name]:
                id = int(name) if kind == "ids" else uuid.UUID(name).int
                if not 0 < id <= len(self._schemas):
                    return 404, {"error_code": 40403, "message": "Schema not found"}
                found = self._describe(id)
            case ["subjects", subject, "versions", version] if subject in self._subjects:
                found = self._describe(self._subjects[subject][int(version) - 1])
                found |= {"subject": subject, "version": int(version)}
            case ["subjects", _, "versions", _]:
                return 404, {"error_code": 40401, "message": "Subject not found"}
            case _:
                return 404, {"error_code": 404, "message": "HTTP 404 Not Found"}
        if found.get("schemaType") == "PROTOBUF" and query.get("format") != ["serialized"]:
            found["schema"] = 'syntax = "proto3";'  # where the real one gives the source
        return 200, found

    def _describe(self, id: int) -> dict:
        return self._schemas[id - 1] | {"id": id, "guid": str(uuid.UUID(int=id))}

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: RegistryServer

    def do_GET(self) -> None:
        server, url = self.server, urlsplit(self.path)
        server.requests.append((self.command, url.path))
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        is_refused = server.authorization not in (None, self.headers.get("Authorization"))
        if status := 401 if is_refused else server.failure:
            answer: object = {"error_code": status, "message": "failed"}
        else:
            path = list(map(unquote, url.path.strip("/").split("/")))
            status, answer = server.answer(path, parse_qs(url.query), json.loads(body or "null"))
        data = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/vnd.schemaregistry.v1+json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    do_POST = do_GET

    def log_message(self, *_: object) -> None:
        pass
