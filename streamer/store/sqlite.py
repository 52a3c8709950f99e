"""The embedded vault: one SQLite file that processes may share, or a temporary database."""

import os
import secrets
import sqlite3
import threading
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakSet

from streamer.errors import ConfigError, Unavailable
from streamer.store.contract import EMPTIED, Vault
from streamer.store.entry import Entry
from streamer.store.header import NO_VAULT, id_in
from streamer.store.keys import Key

_FORMAT_1 = (
    "CREATE TABLE namespaces (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, header TEXT NOT NULL)",
    "CREATE TABLE entities (namespace INTEGER, fingerprint BLOB, surrogate TEXT NOT NULL, mark BLOB,"
    " expires REAL, PRIMARY KEY (namespace, fingerprint), UNIQUE (namespace, mark)) WITHOUT ROWID",
    "CREATE INDEX by_expiry ON entities (expires) WHERE expires IS NOT NULL",
    "CREATE TABLE stock (namespace INTEGER, shelf TEXT, value TEXT,"
    " PRIMARY KEY (namespace, shelf, value)) WITHOUT ROWID",
)
# A process of format 1 reads the header only when it starts. The changed columns stop it at its next visit.
_FORMAT_2 = (
    "ALTER TABLE entities RENAME COLUMN surrogate TO value",
    "ALTER TABLE entities ADD COLUMN tail BLOB",
    "CREATE TABLE erasures (namespace INTEGER PRIMARY KEY, last BLOB NOT NULL)",
)
_CACHE_KIB = 32 * 1024
_LOCK_WAIT_SECONDS = 30
_LOOKUPS_A_QUERY = 250
_NOT_A_VAULT = "the vault file is damaged, or is not a vault"


class SqliteVault(Vault):
    def __init__(
        self,
        path: Path | None,
        key: Key,
        namespace: str,
        expiry_seconds: int | None,
        create: bool,
        upgrade: bool,
    ) -> None:
        if path and not create and not path.exists():
            raise ConfigError(NO_VAULT)
        self.namespace = namespace
        self.expiry_seconds = expiry_seconds
        self.is_lasting = path is not None
        self._path = path and path.absolute()
        self._lock = threading.RLock()
        self._reopens = False
        self._space = 0
        self._open()
        try:
            if path:
                self._unlock(key, create, upgrade)
            else:  # so that two runs with one key agree
                self.key = self.token_key = key.for_namespace(namespace)
                self.id = secrets.token_hex(8)
        except BaseException:
            self._db.close()
            raise
        with _forking:
            _open_vaults.add(self)

    def _open(self) -> None:
        path = self._path
        self._db = _connect(path)
        try:
            with self._writing() as db:
                db.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
                tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
                if not tables:
                    for statement in _FORMAT_1 + _FORMAT_2:
                        db.execute(statement)
                elif not tables >= {"namespaces", "entities"}:
                    raise ConfigError(_NOT_A_VAULT)
            with self._locked(), suppress(sqlite3.OperationalError):
                # A claim that a power cut undid could not be drawn again.
                db.execute(f"PRAGMA synchronous = {'FULL' if path else 'OFF'}")
                # The switch fails at once if another process holds the file; that process makes it.
                db.execute(f"PRAGMA journal_mode = {'WAL' if path else 'MEMORY'}")
        except BaseException:
            self._db.close()
            raise

    def _read_header(self) -> str:
        with self._locked() as db:
            query = "SELECT id, header FROM namespaces WHERE name = ?"
            self._space, header = db.execute(query, (self.namespace,)).fetchone() or (0, "")
        return str(header)

    def _swap_header(self, old: str, new: str) -> bool:
        with self._writing() as db:
            if self._read_header() != old:
                return False
            if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'erasures'").fetchone():
                for statement in _FORMAT_2:
                    db.execute(statement)
            row = (self._space or None, self.namespace, new)
            self._space = db.execute("REPLACE INTO namespaces VALUES (?, ?, ?)", row).lastrowid or 0
        return True

    def lookup(self, fingerprints: Sequence[bytes]) -> list[Entry | None]:
        with self._writing() if self.expiry_seconds else self._locked() as db:
            found = self._select(fingerprints)
            if expires := self._expires():
                db.executemany(
                    "UPDATE entities SET expires = ? WHERE namespace = ? AND fingerprint = ?",
                    [(expires, self._space, fingerprint) for fingerprint in found],
                )
        return [found.get(fingerprint) for fingerprint in fingerprints]

    def _claim(self, offers: Sequence[Entry]) -> list[Entry | None]:
        with self._writing() as db:
            self._drop_expired()
            expires = self._expires()
            inserted = db.executemany(
                "INSERT OR IGNORE INTO entities VALUES (?, ?, ?, ?, ?, ?)",
                [(self._space, *offer[:3], expires, offer.tail()) for offer in offers],
            ).rowcount
            if inserted == len(offers):
                return list(offers)
            found = self._select([offer.fingerprint for offer in offers])
        return [found.get(offer.fingerprint) for offer in offers]

    def entries(self) -> Iterator[Entry]:
        query = (
            "SELECT * FROM entities WHERE namespace = ? AND fingerprint > ? ORDER BY fingerprint LIMIT 2000"
        )
        after = b""
        while True:
            with self._locked() as db:
                page = [_entry(row) for row in db.execute(query, (self._space, after))]
            if not page:
                return
            yield from (entry for entry in page if entry.surrogate)
            after = page[-1].fingerprint

    def erase(self, entries: Sequence[Entry]) -> None:
        own = "namespace = ? AND fingerprint = ?"
        rows = [(self._space, entry.fingerprint) for entry in entries]
        with self._writing() as db:
            db.executemany(f"DELETE FROM entities WHERE {own} AND mark IS NULL", rows)
            # What is left of a row only keeps its mark taken.
            db.executemany(
                f"UPDATE entities SET fingerprint = randomblob(16), value = '', tail = NULL WHERE {own}", rows
            )
            db.execute("REPLACE INTO erasures VALUES (?, randomblob(8))", (self._space,))

    def last_erasure(self) -> bytes | None:
        with self._locked() as db:
            row = db.execute("SELECT last FROM erasures WHERE namespace = ?", (self._space,)).fetchone()
        return bytes(row[0]) if row else None

    def purge(self, fingerprints: Collection[bytes]) -> None:
        """Deleted bytes stay in the file's free space and in its log, until both are written afresh."""
        with self._locked() as db:
            self._drop_expired()
            db.execute("VACUUM")
            if db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise Unavailable("the vault's log still holds old data, since another process is reading it")

    def add_stock(self, bucket: str, value: str) -> None:
        with self._writing() as db:
            db.execute("INSERT OR IGNORE INTO stock VALUES (?, ?, ?)", (self._space, bucket, value))

    def take_stock(self, wanted: Mapping[str, int]) -> dict[str, list[str]]:
        taken = {}
        with self._writing() as db:
            for bucket, count in wanted.items():
                rows = db.execute(
                    "SELECT * FROM stock WHERE namespace = ? AND shelf = ? ORDER BY random() LIMIT ?",
                    (self._space, bucket, count),
                ).fetchall()
                db.executemany("DELETE FROM stock WHERE namespace = ? AND shelf = ? AND value = ?", rows)
                taken[bucket] = [value for _, _, value in rows]
        return taken

    def stock_size(self, bucket: str) -> int:
        with self._locked() as db:
            query = "SELECT count(*) FROM stock WHERE namespace = ? AND shelf = ?"
            return int(db.execute(query, (self._space, bucket)).fetchone()[0])

    def ping(self) -> None:
        with self._writing():
            self._drop_expired()

    def close(self) -> None:
        with _forking, self._lock:
            _open_vaults.discard(self)
            self._reopens = False
            self._db.close()

    def before_fork(self) -> None:
        """A connection must not cross a fork: the child would believe that it holds its parent's file locks."""
        self._lock.acquire()
        if self._path:
            self._db.close()
            self._reopens = True

    def after_fork(self, in_child: bool) -> None:
        if in_child:  # a temporary vault starts empty there
            self._lock, self._reopens = threading.RLock(), True
        else:
            self._lock.release()

    def _select(self, fingerprints: Sequence[bytes]) -> dict[bytes, Entry]:
        found: dict[bytes, Entry] = {}
        for start in range(0, len(fingerprints), _LOOKUPS_A_QUERY):
            some = fingerprints[start : start + _LOOKUPS_A_QUERY]
            # Padding to a power of two keeps the number of distinct statements, and so of parses, small.
            size = 1 << (len(some) - 1).bit_length()
            rows = self._db.execute(
                "SELECT * FROM entities WHERE namespace = ?"
                f" AND (expires IS NULL OR expires > ?) AND fingerprint IN (?{',?' * (size - 1)})",
                (self._space, time.time(), *some, *[None] * (size - len(some))),
            )
            found |= {row[1]: _entry(row) for row in rows}
        return found

    def _drop_expired(self) -> None:
        self._db.execute("DELETE FROM entities WHERE expires <= ?", (time.time(),))

    def _expires(self) -> float | None:
        return time.time() + self.expiry_seconds if self.expiry_seconds else None

    @contextmanager
    def _locked(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            if self._reopens:
                self._reopens = False
                try:
                    self._open()
                    if self._path and id_in(self._read_header()) != self.id:
                        raise ConfigError(EMPTIED)
                except BaseException:
                    self._reopens = True
                    raise
            try:
                yield self._db
            except sqlite3.OperationalError as error:  # locked, full, read-only, or failing
                raise Unavailable(f"the vault file cannot be used: {error}") from None
            except sqlite3.ProgrammingError:
                raise ConfigError("the vault is closed") from None
            except sqlite3.DatabaseError:
                raise ConfigError(_NOT_A_VAULT) from None

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._locked() as db, db:
            db.execute("BEGIN IMMEDIATE")
            yield db


def _entry(row: tuple[Any, ...]) -> Entry:
    """By place, since a file that is opened as it is may have the columns of either format."""
    return Entry.stored(*row[1:4], *row[5:])


def _before_fork() -> None:
    _forking.acquire()
    for vault in _open_vaults:
        vault.before_fork()


def _after_fork(in_child: bool) -> None:
    for vault in _open_vaults:
        vault.after_fork(in_child)
    _forking.release()


_open_vaults: WeakSet[SqliteVault] = WeakSet()
_forking = threading.Lock()
os.register_at_fork(
    before=_before_fork,
    after_in_parent=partial(_after_fork, False),
    after_in_child=partial(_after_fork, True),
)


def _connect(path: Path | None) -> sqlite3.Connection:
    if path:
        try:
            # Made here for its permissions. An existing file is left to SQLite, because closing any
            # descriptor of it would drop the locks of this process's other connections.
            with suppress(FileExistsError):
                os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o600))
        except OSError as error:
            raise ConfigError(f"cannot create the vault file {path}: {error.strerror}") from None
    try:
        # With no name, SQLite spills what outgrows its cache to a file that it unlinks on opening.
        return sqlite3.connect(
            path or "",
            timeout=_LOCK_WAIT_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )
    except sqlite3.Error as error:
        raise ConfigError(f"cannot open the vault file {path}: {error}") from None
