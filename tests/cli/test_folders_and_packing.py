import bz2
import gzip
import io
import lzma
import os
import tarfile
import zipfile

import pytest
from xopen import xopen

from tests.support.command import streamer

LINE = b"mail ines.roth@example.org\n"
ZSTD = b"\x28\xb5\x2f\xfd"


def zipped(name):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(name, LINE * 50)
    return packed.getvalue()


def tarred():
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as archive:
        member = tarfile.TarInfo("a.log")
        member.size = len(LINE) * 500
        archive.addfile(member, io.BytesIO(LINE * 500))
    return packed.getvalue()


def test_a_folder_in_gives_a_folder_out_with_one_vault(tmp_path):
    raw, clean = tmp_path / "raw", tmp_path / "clean"
    (raw / "old").mkdir(parents=True)
    (raw / "loop").symlink_to(".")
    marks = {
        "a.log": b"mail",
        "a.log.1.gz": b"\x1f\x8b",
        "old/b.zst": ZSTD,
        "old/c.xz": b"\xfd7z",
        "d.bz2": b"BZh",
    }
    for name in marks:
        with xopen(raw / name, "wb", threads=0) as file:
            file.write(LINE)
    (raw / "a.log").chmod(0o600)
    os.utime(raw / "a.log.1.gz", (1e9, 1e9))
    (raw / "empty").touch()
    (raw / "bundle.zip").write_bytes(zipped("a.log"))

    done = streamer("scrub", raw, "-o", clean)
    assert done.returncode == 1
    assert b"bundle.zip: a zip archive" in done.stderr
    assert {str(path.relative_to(clean)) for path in clean.rglob("*")} == {*marks, "old", "empty"}
    assert all((clean / name).read_bytes().startswith(mark) for name, mark in marks.items())
    [line] = {xopen(clean / name, "rb", threads=0).read() for name in marks}
    assert line.startswith(b"mail ") and b"@" in line and b"roth" not in line
    assert (clean / "a.log").stat().st_mode & 0o777 == 0o600
    assert (clean / "a.log.1.gz").stat().st_mtime == 1e9


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["raw"], b"-o FOLDER"),
        (["raw", "-o", "raw"], b"outside"),
        (["raw", "-o", "raw/clean"], b"outside"),
        (["raw", "-o", "."], b"also an input"),
    ],
)
def test_a_folder_is_never_written_over(tmp_path, arguments, cause):
    (tmp_path / "raw/raw").mkdir(parents=True)
    for name in ("raw/a.log", "raw/raw/a.log"):
        (tmp_path / name).write_bytes(LINE)
    done = streamer("scrub", *arguments, cwd=tmp_path)
    assert done.returncode == 2
    assert cause in done.stderr


def test_compression_goes_by_content_and_damage_is_named(tmp_path):
    files = {
        "a": lzma.compress(LINE),
        "b.gz": bz2.compress(LINE),
        "c.xz": LINE,
        "d": gzip.compress(LINE)[:-4],
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    done = streamer("scrub", "--mode", "redact", *files, "-", stdin=bz2.compress(LINE) * 2, cwd=tmp_path)
    assert done.stdout == b"mail [EMAIL]\n" * 4 + b"[REJECTED: damaged]\n" + b"mail [EMAIL]\n" * 2
    assert done.returncode == 1


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (zipped("xl/workbook.xml"), b"an xlsx workbook"),
        (gzip.compress(tarred()), b"a tar archive"),
        (bytes(range(256)) * 50, b"binary data"),
    ],
    ids=["xlsx", "tar.gz", "binary"],
)
def test_what_is_not_text_is_refused_by_name_and_nothing_is_written(tmp_path, content, name):
    (tmp_path / "in").write_bytes(content)
    (tmp_path / "out").write_text("good")
    done = streamer("scrub", "--mode", "redact", "in", "-o", "out", cwd=tmp_path)
    assert done.returncode == 2
    assert name in done.stderr
    assert (tmp_path / "out").read_text() == "good"
