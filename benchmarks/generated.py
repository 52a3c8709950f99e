"""Made-up logs and chats, for a benchmark that is given no files. They measure speed, not accuracy."""

import json
import random
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from faker import Faker


def new_lines(seed: int) -> Iterator[str]:
    """A tenth of them name a new person, e-mail address and IP address."""
    chance, fake = random.Random(seed), Faker(use_weighting=False)
    fake.seed_instance(seed)
    for number in count():
        stamp, trace = (
            f"2026-11-03T08:{number // 60 % 60:02}:{number % 60:02}.{number % 997:03}Z",
            chance.randbytes(16).hex(),
        )
        message = f"GET /v1/orders/{chance.randrange(10**7)} 200 in {chance.randrange(3000)}ms"
        if number % 10 == 0:
            address = ".".join(str(chance.randrange(1, 127)) for _ in range(4))
            message = (
                f"Order placed by {fake.first_name()} {fake.last_name()} <u{number}@mail.test> from {address}"
            )
        yield json.dumps({"ts": stamp, "level": "info", "trace_id": trace, "message": message})


def access_lines(seed: int) -> Iterator[str]:
    """Each client makes a few requests."""
    chance, fake = random.Random(seed), Faker(use_weighting=False)
    fake.seed_instance(seed)
    while True:
        address, agent = fake.ipv4_public(), fake.user_agent()
        for _ in range(chance.randint(1, 12)):
            stamp, size = f"03/Nov/2026:{fake.time()} +0000", chance.randrange(90_000)
            yield f'{address} - - [{stamp}] "GET /{fake.uri_path()} HTTP/1.1" 200 {size} "-" "{agent}"'


def chat_turns(seed: int) -> Iterator[str]:
    fake = Faker(use_weighting=False)
    fake.seed_instance(seed)
    for number in count():
        given = fake.first_name()
        for text in (
            f"Hi, this is {given} {fake.last_name()}. My {fake.word()} arrived without its {fake.word()}.",
            f"Sorry to hear that, {given}. {fake.sentence()} What is the best number to call you on?",
            fake.phone_number(),
            f"{fake.sentence()} How many did you order?",
            f"{fake.random_int(1, 40)}, I think. {fake.sentence()}",
        ):
            yield json.dumps({"conversation_id": f"c{number}", "text": text})


def write_corpora(folder: Path) -> list[Path]:
    """The chat comes first."""
    made = {"chat": (chat_turns, 2000), "json": (new_lines, 20_000), "access": (access_lines, 10_000)}
    for name, (lines, size) in made.items():
        (folder / f"{name}.log").write_text("".join(f"{line}\n" for line in islice(lines(0), size)))
    return [folder / f"{name}.log" for name in made]
