"""Collects machine text from installed software: its messages, and some of its code."""

import random
import re
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from training.records import write_lines

_SOURCES = (".py", ".go", ".js", ".java", ".rs", ".c", ".h", ".sh", ".sql")
_LITERAL = re.compile(r'"((?:[^"\\\n]|\\.){12,160})"')
_PRINTABLE = re.compile(rb"(?<![ -~])[ -~]{12,160}(?![ -~])")
_MESSAGE = re.compile(r"[A-Za-z]{2,}\S* \S*[A-Za-z]{3}")
_CODE = re.compile(r"(?m)^[ \t]*([A-Za-z][ -~]{8,110}[;:{,)])$")
_MAY_NAME_SOMEONE = re.compile(
    r"(?i)copyright|\(c\)|author|written|contribut|thanks|credit|courtesy|@|todo|alice|bob\b"
)
_NOT_THE_PRODUCT = re.compile(r"(?i)test|example|faker|locale")
_MOST_FILES, _CODE_SHARE = 1500, 0.02


def harvest(paths: Sequence[Path], output: Path, limit: int) -> None:
    """At most `limit` texts from each path: a program, a jar, or a folder of sources and jars."""
    random.seed(0)
    texts: list[str] = []
    for path in paths:
        files = [path] if path.is_file() else _files(path)
        found = {text for file in files for text in _texts(file) if not _MAY_NAME_SOMEONE.search(text)}
        texts += random.sample(sorted(found), min(limit, len(found)))
    write_lines(output, ({"text": text} for text in texts))


def _files(folder: Path) -> list[Path]:
    files = sorted(
        file
        for file in folder.rglob("*")
        if file.suffix in (*_SOURCES, ".jar") and not _NOT_THE_PRODUCT.search(str(file.relative_to(folder)))
    )
    return [file for file in random.sample(files, min(_MOST_FILES, len(files))) if file.is_file()]


def _texts(file: Path) -> Iterator[str]:
    if file.suffix in _SOURCES:
        source = file.read_text(encoding="utf-8", errors="replace")[:200_000]
        literals = (
            re.sub(r"\\[nt]", " ", each).replace('\\"', '"').strip() for each in _LITERAL.findall(source)
        )
        yield from filter(_MESSAGE.search, literals)
        yield from (line for line in _CODE.findall(source) if random.random() < _CODE_SHARE)
        return
    if file.suffix == ".jar":
        with zipfile.ZipFile(file) as jar:
            data = b"\0".join(jar.read(name) for name in jar.namelist() if name.endswith(".class"))
    else:
        data = file.read_bytes()
    # In a Java class, a string's length stands before it and may look like a letter.
    runs = (run[run[0] == len(run) - 1 :] for run in _PRINTABLE.findall(data))
    yield from filter(_MESSAGE.search, (run.decode().strip() for run in runs))
