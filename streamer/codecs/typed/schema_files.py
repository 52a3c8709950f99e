"""The schemas of records that have no frame, from files."""

import subprocess
import sys
from base64 import b64encode
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from streamer.codecs.typed.codec import Schema, format_of
from streamer.errors import ConfigError, Rejected


def load_schema(kind: str, location: str) -> Schema:
    """For Protobuf, `#` and a message's full name may follow the path."""
    name, _, message = location.partition("#") if kind == "protobuf" else (location, "", "")
    path = Path(name)
    try:
        schema = _protobuf(path, message) if kind == "protobuf" else Schema(kind, path.read_text("utf-8-sig"))
    except (OSError, UnicodeError) as error:
        raise ConfigError(f"cannot read the schema {path} ({type(error).__name__})") from None
    if isinstance(format_of(schema), Rejected):
        lacks = f"has no message {message}, or lacks a file that it imports" if message else "is incomplete"
        raise ConfigError(f"{path} is no {kind} schema, or {lacks}")
    return schema


def _protobuf(path: Path, message: str) -> Schema:
    from google.protobuf.descriptor_pb2 import FileDescriptorSet
    from google.protobuf.message import DecodeError

    data = path.read_bytes()
    try:
        *others, last = files = FileDescriptorSet.FromString(
            _compile(path) if path.suffix == ".proto" else data
        ).file
    except (DecodeError, ValueError):
        raise ConfigError(f"{path} is neither a .proto file nor a descriptor set") from None
    if not message and len(last.message_type) != 1:
        names = ", ".join(f"{last.package}.{each.name}".lstrip(".") for each in last.message_type)
        raise ConfigError(f"name the message, as in protobuf:{path}#NAME; it has: {names}")
    texts = {file.name: b64encode(file.SerializeToString()).decode() for file in files}
    return Schema(
        "protobuf", texts[last.name], tuple((each.name, texts[each.name]) for each in others), message
    )


def _compile(path: Path) -> bytes:
    if not find_spec("grpc_tools"):
        raise ConfigError(
            f"reading {path} needs the `protoc` extra; or give the file that "
            "`protoc --include_imports --descriptor_set_out` writes"
        )
    with TemporaryDirectory() as folder:
        output, path = Path(folder, "set"), path.absolute()
        # Imports are written from the root of the tree, which may be any folder above.
        options = [*(f"-I{each}" for each in path.parents), "--include_imports", f"-o{output}", str(path)]
        done = subprocess.run(
            [sys.executable, "-m", "grpc_tools.protoc", *options], capture_output=True, text=True
        )
        if done.returncode:
            raise ConfigError(f"cannot compile {path}: {done.stderr.strip()}")
        return output.read_bytes()
