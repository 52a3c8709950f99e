"""The libraries of the `eval` extra, imported only by the measures that need them."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from streamer.errors import ConfigError


def check_installed(module: str) -> None:
    """Without importing it: some start threads, which a later fork of the detector would copy."""
    if find_spec(package := module.partition(".")[0]) is None:
        raise ConfigError(f"this needs {package}: pip install 'pii-streamer[eval]'")


def require(module: str) -> Any:
    check_installed(module)
    return import_module(module)
