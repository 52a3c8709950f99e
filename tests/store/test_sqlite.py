import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from streamer.errors import ConfigError
from streamer.store.vault import Entry, open_vault
from tests.store.entries import claim, lookup

FILLER = """
import os, resource
from streamer.store.keys import Key
from streamer.store.vault import Entry, open_vault
vault = open_vault(None, Key.random())
for _ in range(2):
    for _ in range(100):
        vault.claim([Entry(os.urandom(16), "x" * 400, os.urandom(8)) for _ in range(1000)])
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
print(len(os.listdir(os.environ["SQLITE_TMPDIR"])))
"""


def test_a_temporary_vault_stays_flat_in_memory_and_shows_no_file(tmp_path):
    environment = os.environ | {"SQLITE_TMPDIR": str(tmp_path)}
    output = subprocess.check_output([sys.executable, "-c", FILLER], env=environment, cwd=tmp_path)
    halfway, at_end, files = map(int, output.split())
    assert at_end < halfway * 1.1
    assert files == 0


def test_only_its_owner_can_read_the_file(opened, tmp_path):
    opened(tmp_path / "vault").ping()
    assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o600}


def test_other_files_are_refused_and_left_alone(opened, tmp_path):
    (tmp_path / "app.log").write_text("a line of a log\n" * 100)
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE orders (id)")
    for path in list(tmp_path.iterdir()):
        before = path.read_bytes()
        with pytest.raises(ConfigError, match="not a vault"):
            opened(path)
        assert path.read_bytes() == before


def test_a_missing_folder_is_a_mistake_in_the_set_up(opened, tmp_path):
    with pytest.raises(ConfigError, match="cannot create"):
        opened(tmp_path / "absent" / "vault")


def test_another_format_version_is_refused(opened, tmp_path):
    opened(tmp_path / "vault").close()
    with closing(sqlite3.connect(tmp_path / "vault")) as db, db:
        db.execute("UPDATE namespaces SET header = '3' || substr(header, 2)")
    with pytest.raises(ConfigError, match="format"):
        opened(tmp_path / "vault")


@pytest.mark.parametrize("is_file", [True, False])
def test_a_forked_child_has_its_own_connection_and_outlives_its_parents(key, tmp_path, is_file):
    location = tmp_path / "vault" if is_file else None
    vault, closed = open_vault(location, key), os.pipe()
    claim(vault, [Entry(b"parent", "one", None)])
    if not (child := os.fork()):
        try:
            seen = lookup(vault, [b"parent"])
            os.read(closed[0], 1)
            claim(vault, [Entry(b"child", "two", None)])
            os._exit(seen != ["one" if is_file else None])
        finally:
            os._exit(2)
    assert lookup(vault, [b"parent"]) == ["one"]
    vault.close()
    os.write(closed[1], b".")
    assert os.waitpid(child, 0)[1] == 0
    if is_file:
        with closing(open_vault(location, key)) as later:
            assert lookup(later, [b"parent", b"child"]) == ["one", "two"]
