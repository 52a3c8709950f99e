"""The embedded vault: one SQLite file that processes may share, or a temporary database."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from weakref import WeakSet

from streamer.errors import ConfigError, Unavailable
from streamer.store.contract import NO_VAULT, Claim, check_header, new_header
from streamer.store.keys import Key

_SCHEMA = (
    "CREATE TABLE namespaces (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, header TEXT NOT NULL)",
    "CREATE TABLE entities (namespace INTEGER, fingerprint BLOB, surrogate TEXT NOT NULL, mark BLOB,"
    " expires REAL, PRIMARY KEY (namespace, fingerprint), UNIQUE (namespace, mark)) WITHOUT ROWID",
    "CREATE INDEX by_expiry ON entities (expires) WHERE expires IS NOT NULL",
    "CREATE TABLE stock (namespace INTEGER, shelf TEXT, value TEXT,"
    " PRIMARY KEY (namespace, shelf, value)) WITHOUT ROWID",
)
_CACHE_KIB = 32 * 1024
_LOCK_WAIT_SECONDS = 30
_LOOKUPS_A_QUERY = 250
_NOT_A_VAULT = "the vault file is damaged, or is not a vault"


class SqliteVault:
    def __init__(
        self, path: Path | None, key: Key, namespace: str, expiry_seconds: int | None, create: bool
    ) -> None:
        if path and not create and not path.exists():
            raise ConfigError(NO_VAULT)
        self.namespace = namespace
        self.expiry_seconds = expiry_seconds
        self._path, self._key = path and path.absolute(), key
        self._lock = threading.RLock()
        self._reopens = False
        self._open(create)
        with _forking:
            _open_vaults.add(self)

    def _open(self, create: bool) -> None:
        path = self._path
        self._db = _connect(path)
        try:
            self._space = self._enter(self._key, create)
            with self._locked(), suppress(sqlite3.OperationalError):
                # The switch fails at once if another process holds the file; that process makes it.
                self._db.execute(f"PRAGMA journal_mode = {'WAL' if path else 'MEMORY'}")
                self._db.execute(f"PRAGMA synchronous = {'NORMAL' if path else 'OFF'}")
        except BaseException:
            self._db.close()
            raise

    def _enter(self, key: Key, create: bool) -> int:
        with self._writing() as db:
            db.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
            tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
            if not tables:
                for statement in _SCHEMA:
                    db.execute(statement)
            elif not tables >= {"namespaces", "entities"}:
                raise ConfigError(_NOT_A_VAULT)
            if create:
                row = (self.namespace, new_header(key))
                db.execute("INSERT OR IGNORE INTO namespaces VALUES (NULL, ?, ?)", row)
            query = "SELECT id, header FROM namespaces WHERE name = ?"
            number, header = db.execute(query, (self.namespace,)).fetchone() or (0, "")
            self.id = check_header(header, key)
        return int(number)

    def lookup(self, fingerprints: Sequence[bytes]) -> list[str | None]:
        with self._writing() if self.expiry_seconds else self._locked() as db:
            found = self._select(fingerprints)
            if expires := self._expires():
                db.executemany(
                    "UPDATE entities SET expires = ? WHERE namespace = ? AND fingerprint = ?",
                    [(expires, self._space, fingerprint) for fingerprint in found],
                )
        return [found.get(fingerprint) for fingerprint in fingerprints]

    def claim(self, claims: Sequence[Claim]) -> list[str | None]:
        with self._writing() as db:
            db.execute("DELETE FROM entities WHERE expires <= ?", (time.time(),))
            expires = self._expires()
            inserted = db.executemany(
                "INSERT OR IGNORE INTO entities VALUES (?, ?, ?, ?, ?)",
                [(self._space, *claim, expires) for claim in claims],
            ).rowcount
            if inserted == len(claims):
                return [claim.surrogate for claim in claims]
            found = self._select([claim.fingerprint for claim in claims])
        return [found.get(claim.fingerprint) for claim in claims]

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
        self.claim([])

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

    def _select(self, fingerprints: Sequence[bytes]) -> dict[bytes, str]:
        found: dict[bytes, str] = {}
        for start in range(0, len(fingerprints), _LOOKUPS_A_QUERY):
            some = fingerprints[start : start + _LOOKUPS_A_QUERY]
            # Padding to a power of two keeps the number of distinct statements, and so of parses, small.
            size = 1 << (len(some) - 1).bit_length()
            found.update(
                self._db.execute(
                    "SELECT fingerprint, surrogate FROM entities WHERE namespace = ?"
                    f" AND (expires IS NULL OR expires > ?) AND fingerprint IN (?{',?' * (size - 1)})",
                    (self._space, time.time(), *some, *[None] * (size - len(some))),
                )
            )
        return found

    def _expires(self) -> float | None:
        return time.time() + self.expiry_seconds if self.expiry_seconds else None

    @contextmanager
    def _locked(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            if self._reopens:
                self._reopens = False
                try:
                    self._open(create=not self._path)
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
