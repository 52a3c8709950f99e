"""Making the output topics fit their sources, and learning what those topics accept."""

import asyncio
import logging
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from aiokafka.admin import AIOKafkaAdminClient, NewPartitions, NewTopic
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType
from aiokafka.errors import BrokerResponseError, TopicAlreadyExistsError, for_code

from streamer.errors import ConfigError, Unavailable
from streamer.kafka.clients import Admins
from streamer.kafka.routes import Routes

log = logging.getLogger(__name__)

_CREATION_SECONDS = 15
_NO_LIMIT = 2**63 - 1
_SET_ON_TOPIC = 1  # DescribeConfigs' config_source
_COPIED_SETTINGS = (
    "cleanup.policy",
    "delete.retention.ms",
    "max.compaction.lag.ms",
    "max.message.bytes",
    "min.compaction.lag.ms",
    "min.insync.replicas",
)
# A raw topic is often short-lived on purpose, and the broker's default is nobody's choice for these records.
_KEEP_FOR_EVER = {"retention.ms": "-1", "retention.bytes": "-1"}
# A clean topic takes whatever timestamps its source took. Brokers before 3.6 lack the two limits.
_ANY_TIMESTAMP = {
    "message.timestamp.type": "CreateTime",
    "message.timestamp.after.max.ms": str(_NO_LIMIT),
    "message.timestamp.before.max.ms": str(_NO_LIMIT),
}


class Layout(NamedTuple):
    partitions: int
    replicas: int


@dataclass(frozen=True, kw_only=True)
class Target:
    """A clean topic and its limits. The defaults are Kafka's."""

    name: str
    max_bytes: int = 1_048_588
    compacted: bool = False
    max_ahead_ms: int = _NO_LIMIT
    max_behind_ms: int = _NO_LIMIT


class _Setting(NamedTuple):
    value: str
    set_on_topic: bool


async def list_topics(admin: AIOKafkaAdminClient) -> dict[str, Layout]:
    # Asking for a topic by name would make some brokers create it.
    return {
        topic["topic"]: Layout(len(topic["partitions"]), min(len(p["replicas"]) for p in topic["partitions"]))
        for topic in await admin.describe_topics()
        if topic["partitions"]
    }


async def plan_outputs(admins: Admins, routes: Routes, sources: Iterable[str]) -> list[tuple[NewTopic, bool]]:
    """The topics that are missing or have too few partitions, as they should be, and whether each exists."""
    layouts = existing = await list_topics(admins.source)
    is_apart = admins.target is not admins.source
    if is_apart:
        existing, most = (
            await list_topics(admins.target),
            len((await admins.target.describe_cluster())["brokers"]),
        )
        layouts = {name: each._replace(replicas=min(each.replicas, most)) for name, each in layouts.items()}
    wanted: dict[str, NewTopic] = {}
    # Where sources share a target, the widest comes last and decides.
    for source in sorted(layouts.keys() & sources, key=layouts.__getitem__):
        name, layout = routes.target_of(source), layouts[source]
        if name not in existing:
            settings = _inherited(await _settings_of(admins.source, source)) | _KEEP_FOR_EVER
            if is_apart:  # the second cluster may have fewer brokers
                settings.pop("min.insync.replicas", None)
            wanted[name] = NewTopic(name, *layout, topic_configs=settings)
        elif existing[name].partitions < layout.partitions:
            wanted[name] = NewTopic(name, *layout)
        if routes.dead_letters not in existing:
            wanted[routes.dead_letters] = NewTopic(
                routes.dead_letters, 1, layout.replicas, topic_configs=_KEEP_FOR_EVER
            )
    return [(topic, name in existing) for name, topic in wanted.items()]


async def apply_plan(
    admin: AIOKafkaAdminClient, topic: NewTopic, *, exists: bool, validate_only: bool
) -> None:
    try:
        if exists:
            growth = {topic.name: NewPartitions(topic.num_partitions)}
            await admin.create_partitions(growth, validate_only=validate_only)
        else:
            response = await admin.create_topics([topic], validate_only=validate_only)
            if code := response.topic_errors[0][1]:
                raise for_code(code)()
    except TopicAlreadyExistsError:
        return  # another worker was quicker
    except BrokerResponseError as error:
        if (await list_topics(admin)).get(topic.name, Layout(0, 0)).partitions >= topic.num_partitions:
            return  # likewise
        raise ConfigError(
            f"{topic.name} must exist with at least {topic.num_partitions} partitions, "
            f"and the broker does not let this client arrange that ({type(error).__name__})"
        ) from None
    if not validate_only:
        log.info("topic prepared", extra={"topic": topic.name, "partitions": topic.num_partitions})


async def checked_routes(admins: Admins, routes: Routes) -> Routes:
    """If the second cluster is the first one by another address, an output must not be a source."""
    if routes.is_apart and len({(await each.describe_cluster())["cluster_id"] for each in admins}) == 1:
        return replace(routes, is_apart=False)
    return routes


async def prepare_targets(admins: Admins, routes: Routes, sources: set[str]) -> dict[str, Target]:
    """Each source's target, created or given more partitions if need be."""
    for topic, exists in await plan_outputs(admins, routes, sources):
        await apply_plan(admins.target, topic, exists=exists, validate_only=False)
    return {source: await _describe_target(admins.target, routes.target_of(source)) for source in sources}


def _inherited(source: Mapping[str, _Setting]) -> dict[str, str]:
    copied = {name: s.value for name, s in source.items() if name in _COPIED_SETTINGS and s.set_on_topic}
    return copied | {name: value for name, value in _ANY_TIMESTAMP.items() if name in source}


async def _describe_target(admin: AIOKafkaAdminClient, name: str) -> Target:
    settings = {key: setting.value for key, setting in (await _settings_of(admin, name)).items()}
    if settings.get("message.timestamp.type") == "LogAppendTime":
        log.warning("this topic uses LogAppendTime, so timestamps are not kept", extra={"topic": name})
        settings |= _ANY_TIMESTAMP
    return Target(
        name=name,
        max_bytes=int(settings.get("max.message.bytes", Target.max_bytes)),
        compacted="compact" in settings.get("cleanup.policy", ""),
        max_ahead_ms=int(settings.get("message.timestamp.after.max.ms", _NO_LIMIT)),
        max_behind_ms=int(settings.get("message.timestamp.before.max.ms", _NO_LIMIT)),
    )


async def _settings_of(admin: AIOKafkaAdminClient, topic: str) -> dict[str, _Setting]:
    deadline = time.monotonic() + _CREATION_SECONDS
    while True:
        (response,) = await admin.describe_configs([ConfigResource(ConfigResourceType.TOPIC, topic)])
        (resource,) = response.to_object()["resources"]
        error = for_code(resource["error_code"])
        if not error.retriable:
            break
        if time.monotonic() > deadline:
            raise Unavailable(f"cannot read the settings of {topic} ({error.__name__})")
        await asyncio.sleep(0.1)  # each broker learns of a new topic a moment after its creation
    if resource["error_code"]:  # no guessing: a compacted topic must not be taken for a plain one
        raise ConfigError(f"cannot read the settings of {topic} ({error.__name__}): grant DescribeConfigs")
    return {
        entry["config_names"]: _Setting(entry["config_value"], entry["config_source"] == _SET_ON_TOPIC)
        for entry in resource["config_entries"]
    }
