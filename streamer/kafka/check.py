"""The Kafka part of `streamer check`. It changes nothing on the brokers."""

import asyncio
from collections.abc import AsyncIterator, Iterator

from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.errors import BrokerResponseError, GroupAuthorizationFailedError

from streamer.errors import ConfigError, StreamerError
from streamer.kafka.clients import admin_client
from streamer.kafka.logs import silence_libraries
from streamer.kafka.routes import Routes
from streamer.kafka.settings import Connection
from streamer.kafka.topics import apply_plan, list_topics, plan_outputs

Outcome = tuple[bool, str]  # whether it is well, and what was tried or what to fix


def check_kafka(connection: Connection, routes: Routes | None = None) -> Iterator[Outcome]:
    silence_libraries()
    yield from asyncio.run(_check(connection, routes))


async def _check(connection: Connection, routes: Routes | None) -> list[Outcome]:
    outcomes = []
    try:
        async with admin_client(connection) as admin:
            brokers = (await admin.describe_cluster())["brokers"]
            outcomes.append((True, f"Kafka answers over {connection.protocol}; brokers: {len(brokers)}"))
            if routes:
                async for outcome in _check_topics(admin, routes):
                    outcomes.append(outcome)
                outcomes.append(await _check_group(admin, routes.group))
    except StreamerError as error:
        outcomes.append((False, str(error)))
    return outcomes


async def _check_topics(admin: AIOKafkaAdminClient, routes: Routes) -> AsyncIterator[Outcome]:
    existing = await list_topics(admin)
    sources = sorted(filter(routes.reads, existing))
    for source in routes.sources:
        if source not in existing:
            yield False, f"{source} does not exist, or this client may not see it: check --source"
    if routes.pattern and not sources:
        yield False, "no topic's whole name matches --source-pattern"
    for source in sources:
        yield True, f"{source} ({existing[source].partitions} partitions) goes to {routes.target_of(source)}"
    for topic in await plan_outputs(admin, routes, sources, existing):
        exists = topic.name in existing
        try:
            await apply_plan(admin, topic, exists=exists, validate_only=True)
        except ConfigError as error:
            yield False, str(error)
        else:
            action = "grow to" if exists else "be created with"
            yield True, f"{topic.name} will {action} {topic.num_partitions} partitions"


async def _check_group(admin: AIOKafkaAdminClient, group: str) -> Outcome:
    try:
        await admin.find_coordinator(group)
    except GroupAuthorizationFailedError:
        return False, f"this client may not use the group {group}: grant it Read, or choose another --group"
    except BrokerResponseError as error:
        if not error.retriable:  # a new cluster has no coordinator until its first group joins
            raise
    return True, f"the consumer group is {group}"
