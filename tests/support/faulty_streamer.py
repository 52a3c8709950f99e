"""The real command, with the faults that files in its folder ask for.

slow, stuck, broken   the scrubber takes as many seconds as the file says, does not return, or raises
unsent                it scrubs a batch, and so saves its conversations, but does not return
late                  no client connects to the brokers
moved                 the coordinator answers one request for offsets with NOT_COORDINATOR for each byte

A message that starts with "spin", "swell", "die" or "hang" does that to the child that detects in it.
"""

import os
import signal
import sys
import time
from pathlib import Path

from aiokafka import AIOKafkaClient
from aiokafka.errors import NotCoordinatorError
from aiokafka.protocol.commit import OffsetFetchRequest

from streamer.cli.main import main
from streamer.detect.detector import Detector
from streamer.scrubber import Scrubber

FAULTY_STREAMER = (sys.executable, __file__)

scrub_batch, send, bootstrap = Scrubber.scrub_batch, AIOKafkaClient.send, AIOKafkaClient.bootstrap
detect = Detector.detect


def wait_while(name):
    while Path(name).exists():
        Path(f"is-{name}").touch()
        time.sleep(0.05)


def faulty_scrub_batch(self, messages, **options):
    if Path("slow").exists():
        time.sleep(float(Path("slow").read_text() or 0))
    if messages:
        wait_while("stuck")
    if messages and Path("broken").exists():
        raise RuntimeError(f"cannot handle {messages}") from ValueError(messages)
    results = scrub_batch(self, messages, **options)
    if messages:
        wait_while("unsent")
    return results


def faulty_detect(self, records, *arguments):
    for word in (
        field.text.partition(" ")[0] for record in records for field in record.fields or record.outermost
    ):
        while word == "spin":
            pass
        if word == "swell":
            bytearray(4 << 30)
        elif word == "die":
            os.kill(os.getpid(), signal.SIGKILL)
        elif word == "hang":
            Path("hanging-child").write_text(str(os.getpid()))
            wait_while("hanging-child")
    return detect(self, records, *arguments)


async def faulty_bootstrap(self):
    wait_while("late")
    await bootstrap(self)


async def faulty_send(self, node, request, **options):
    response = await send(self, node, request, **options)
    if isinstance(request, OffsetFetchRequest) and (moved := Path("moved")).exists() and moved.read_text():
        moved.write_text(moved.read_text()[1:])
        response.topics, response.error_code = [], NotCoordinatorError.errno
    return response


if __name__ == "__main__":
    Scrubber.scrub_batch, Detector.detect = faulty_scrub_batch, faulty_detect
    AIOKafkaClient.send, AIOKafkaClient.bootstrap = faulty_send, faulty_bootstrap
    main()
