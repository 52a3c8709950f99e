"""Writes made-up support chats to a topic, so that docker-compose.yml has something to scrub."""

import argparse
import asyncio
import json
import random
from collections.abc import Iterator

from aiokafka import AIOKafkaProducer
from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from faker import Faker

INTRODUCTIONS = {
    "en_US": "Hi, my name is {name}. Please write to {email} about my order.",
    "de_DE": "Guten Tag, ich heiße {name}. Sie erreichen mich unter {email}.",
    "es_MX": "Hola, me llamo {name} y mi correo es {email}.",
    "ja_JP": "こんにちは、{name}と申します。連絡先は{email}です。",
}


def turns(conversations: int) -> Iterator[dict[str, str]]:
    fakers = Faker(list(INTRODUCTIONS))
    for number in range(conversations):
        locale = random.choice(list(INTRODUCTIONS))
        person = fakers[locale]
        for role, text in (
            ("customer", INTRODUCTIONS[locale].format(name=person.name(), email=person.free_email())),
            ("agent", "Which card did you pay with?"),
            ("customer", person.credit_card_number("visa16")),
        ):
            yield {"conversation_id": f"chat-{number}", "role": role, "text": text}


async def produce(brokers: str, topic: str, conversations: int, per_second: float) -> None:
    admin = AIOKafkaAdminClient(bootstrap_servers=brokers)
    await admin.start()
    await admin.create_topics(
        [NewTopic(topic, num_partitions=4, replication_factor=1)]
    )  # no error if it exists
    await admin.close()
    async with AIOKafkaProducer(bootstrap_servers=brokers, enable_idempotence=True) as producer:
        for turn in turns(conversations):
            value = json.dumps(turn, ensure_ascii=False).encode()
            await producer.send_and_wait(topic, value, key=turn["conversation_id"].encode())
            await asyncio.sleep(1 / per_second)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--brokers", default="127.0.0.1:9092")
    parser.add_argument("--topic", default="chat.raw")
    parser.add_argument("--conversations", type=int, default=10_000)
    parser.add_argument("--per-second", type=float, default=2)
    asyncio.run(produce(**vars(parser.parse_args())))
