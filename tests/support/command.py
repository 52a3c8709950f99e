import os
import subprocess
import sys

STREAMER = [sys.executable, "-m", "streamer"]


def streamer(*arguments, stdin=b"", cwd=None, **environment):
    return subprocess.run(
        [*STREAMER, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        cwd=cwd,
        env=os.environ | environment,
        timeout=600,
    )
