"""The Kafka part of `streamer check`. It changes nothing on the brokers."""

import asyncio
from collections.abc import AsyncIterator, Iterator

from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.errors import BrokerResponseError, GroupAuthorizationFailedError

from streamer.errors import ConfigError, Rejected, StreamerError
from streamer.kafka.clients import Admins, admin_clients
from streamer.kafka.formats import Formats
from streamer.kafka.logs import silence_libraries
from streamer.kafka.record_keys import KeyMapper
from streamer.kafka.routes import Routes
from streamer.kafka.sample import SampledRecord, sample_topic
from streamer.kafka.settings import Connection, KeyTreatment
from streamer.kafka.topics import apply_plan, checked_routes, list_topics, plan_outputs
from streamer.store.keys import Key

_SAMPLE = 20
Outcome = tuple[bool, str]  # whether it is well, and what was tried or what to fix


def check_kafka(
    connection: Connection,
    routes: Routes | None = None,
    target: Connection | None = None,
    formats: Formats | None = None,
    record_keys: KeyTreatment = "scan",
) -> Iterator[Outcome]:
    """With `formats`, it also tries to decode each source's newest records."""
    silence_libraries()
    sources: list[str] = []
    yield from asyncio.run(_check(connection, target, routes, sources))
    for source in sources:
        try:
            if formats and (records := sample_topic(connection, source, _SAMPLE)):
                yield _check_records(source, records, formats, record_keys)
        except StreamerError as error:
            yield False, str(error)


async def _check(
    connection: Connection, target: Connection | None, routes: Routes | None, sources: list[str]
) -> list[Outcome]:
    """Adds the topics that would be read to `sources`."""
    outcomes = []
    try:
        async with admin_clients(connection, target) as admins:
            for name, each, admin in zip(
                ("Kafka", "the second cluster"), (connection, target), admins, strict=True
            ):
                if each:
                    brokers = (await admin.describe_cluster())["brokers"]
                    outcomes.append((True, f"{name} answers over {each.protocol}; brokers: {len(brokers)}"))
            if routes:
                async for outcome in _check_topics(admins, await checked_routes(admins, routes), sources):
                    outcomes.append(outcome)
                outcomes.append(await _check_group(admins.source, routes.group))
    except StreamerError as error:
        outcomes.append((False, str(error)))
    return outcomes


def _check_records(topic: str, records: list[SampledRecord], formats: Formats, keys: KeyTreatment) -> Outcome:
    format, problems = formats.of(topic, records), []
    mapper = KeyMapper(Key.random(), formats.policy, keys)
    for record in records:
        frames, part = format.frames(record), "value"
        try:
            if record.value is not None:
                format.values.decode(frames.value + record.value, formats.policy.limits.max_message_bytes)
            part = "key"
            if record.key and isinstance(
                key := mapper.record_key(record.key, format.keys, frames.key), Rejected
            ):
                raise key
        except Rejected as rejection:
            problems.append(f"the {part} at {record.partition}/{record.offset}: {rejection}")
    if not problems:
        return True, f"the newest records of {topic} can be decoded ({len(records)} tried)"
    return False, (
        f"{len(problems)} of the {len(records)} newest records of {topic} cannot be decoded, such as "
        f"{problems[0]}. Check --value-format and --schema-registry"
    )


async def _check_topics(admins: Admins, routes: Routes, sources: list[str]) -> AsyncIterator[Outcome]:
    existing = await list_topics(admins.source)
    sources += sorted(filter(routes.reads, existing))
    for source in routes.sources:
        if source not in existing:
            yield False, f"{source} does not exist, or this client may not see it: check --source"
    if routes.pattern and not sources:
        yield False, "no topic's whole name matches --source-pattern"
    for source in sources:
        yield True, f"{source} ({existing[source].partitions} partitions) goes to {routes.target_of(source)}"
    for topic, exists in await plan_outputs(admins, routes, sources):
        try:
            await apply_plan(admins.target, topic, exists=exists, validate_only=True)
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
