"""The key changes under a running group."""

import secrets

from tests.support.command import streamer
from tests.support.traffic import Traffic


def test_a_rotation_and_a_rolling_restart_lose_and_change_nothing(stream):
    new_key = secrets.token_hex(32)
    with Traffic(stream) as traffic:
        old = stream.start()
        traffic.wait_flowing(old)
        assert streamer("rotate-key", **stream.variables, STREAMER_NEW_KEY=new_key).returncode == 0
        traffic.wait_flowing(old)
        refused, new = stream.start(), stream.start(variables={"STREAMER_KEY": new_key})
        assert refused.wait_exit() == 2
        stream.wait_sharing(old, new)
        assert old.terminate() == 0
        traffic.wait_flowing(new)
    stream.wait_caught_up(new)
    traffic.audit(duplicates_allowed=False)
