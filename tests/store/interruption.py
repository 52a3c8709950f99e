"""Kills a process at each step of its work on a store, in turn."""

import os
import sqlite3
import traceback
from itertools import count

import redis

_KILLED = 9


def interruptions(work):
    """Runs `work` in a child that dies before its first statement or round trip, then its second, and so on.

    Yields after each death, and ends when the child gets through.
    """
    for steps in count():
        if not (child := os.fork()):
            try:
                _die_after(steps)
                work()
                os._exit(0)
            except BaseException:
                traceback.print_exc()
                os._exit(1)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status != _KILLED:
            assert (status, steps > 3) == (0, True)
            return
        yield


def _die_after(steps):
    taken, connect, send = count(), sqlite3.connect, redis.Connection.send_packed_command

    def step(*_):
        if next(taken) == steps:
            os._exit(_KILLED)

    def traced(*arguments, **options):
        db = connect(*arguments, **options)
        db.set_trace_callback(lambda statement: statement.startswith(("PRAGMA", "SELECT", "--")) or step())
        return db

    def sending(connection, command, **options):
        if b"EVALSHA" in b"".join(command):
            step()
        send(connection, command, **options)

    sqlite3.connect, redis.Connection.send_packed_command = traced, sending
