"""`streamer check`: tries everything that a run depends on, and says what to fix."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from rich.console import Console
from rich.text import Text

from streamer.cli.kafka_options import (
    ConnectionOptions,
    FormatOptions,
    RecordKeys,
    TargetOptions,
    TopicOptions,
    Topics,
)
from streamer.cli.options import Flat
from streamer.errors import ConfigError, StreamerError
from streamer.kafka.settings import Connection, FormatSettings, TargetConnection
from streamer.settings import Settings


def run(
    file: Annotated[
        Path | None, Parameter(help="A policy; the same as --policy.", allow_config=False)
    ] = None,
    /,
    *,
    settings: Flat[Settings] = Settings(),
    connection: ConnectionOptions = Connection(),
    topics: TopicOptions = Topics(),
    formats: FormatOptions = FormatSettings(),
    second: TargetOptions = TargetConnection(),
    record_keys: RecordKeys = "scan",
) -> bool:
    """Test the policy and its examples, the key and the models, and any vault, brokers and topics named."""
    routes, vault, mode = topics.routes(bool(second.brokers)), str(settings.vault or ""), settings.mode
    models = Path(settings.models) if settings.models else None
    trials: dict[str, Callable[[], str]] = {
        "policy": lambda: _policy(file or settings.policy),
        "key": lambda: _key(needed=bool(vault or routes)),
        "detector": lambda: _detector(settings),
    }
    if vault or (routes and mode != "redact"):
        trials["vault"] = lambda: _vault(vault, settings.namespace)
    if mode == "hybrid":
        trials["language model"] = lambda: _language_model(settings.language_model, models)
    passed = [_report(name, *_attempt(trial)) for name, trial in trials.items()]
    if routes or connection.brokers or second.brokers or formats != FormatSettings():
        from streamer.detect.rules.validation import load_policy
        from streamer.kafka.check import check_kafka
        from streamer.kafka.formats import Formats

        policy = load_policy(file or settings.policy if passed[0] else None)
        with Formats(formats, policy, routes.sources if routes else ()) as chosen:
            if chosen.registry:
                passed.append(_report("schema registry", *_attempt(chosen.registry.ping)))
            if routes or connection.brokers or second.brokers:
                outcomes = check_kafka(
                    connection, routes, second if second.brokers else None, chosen, record_keys
                )
                passed += [_report("kafka", *outcome) for outcome in outcomes]
    return not all(passed)


def _attempt(trial: Callable[[], str]) -> tuple[bool, str]:
    try:
        return True, trial()
    except StreamerError as error:
        return False, str(error)


def _report(name: str, passed: bool, text: str) -> bool:
    verdict = ("ok  ", "green") if passed else ("FAIL", "red")
    for line in text.splitlines():
        Console(soft_wrap=True).print(Text.assemble(verdict, f" {name}: {line}"))
    return passed


def _policy(path: str | Path | None) -> str:
    from streamer.detect.rules.validation import load_policy

    rules = load_policy(path).rules
    examples = sum(len(rule.examples.match) + len(rule.examples.ignore) for rule in rules)
    return f"{path}: rules: {len(rules)}, examples that hold: {examples}" if path else "the defaults"


def _key(needed: bool) -> str:
    from streamer.store.keys import Key

    if Key.from_environment():
        return "set"
    if needed:
        raise ConfigError("set STREAMER_KEY or STREAMER_KEY_FILE; `streamer keygen` makes a key")
    return "not set, so each run uses a random one"


def _detector(settings: Settings) -> str:
    from streamer.detect.tagger import ModelInput, ensure_detector, load_tagger

    folder = ensure_detector(settings.detector, settings.models)
    if not load_tagger(settings.detector, settings.models).tag([ModelInput("", "My name is Ines Roth.")])[0]:
        raise ConfigError(f"it misses a plain name; delete {folder} and run `streamer models`")
    return str(folder)


def _vault(location: str | None, namespace: str) -> str:
    from streamer.store.keys import Key
    from streamer.store.vault import is_redis, open_vault

    if not location:
        raise ConfigError("workers share their surrogates through a vault: pass --vault redis://…")
    if not (key := Key.from_environment()):
        raise ConfigError("cannot be tried without a key")
    if (
        not is_redis(location)
        and ":" not in location
        and Path(location).parent.is_dir()
        and not Path(location).exists()
    ):
        return "will be created on first use"
    with closing(open_vault(location, key, namespace=namespace, upgrade=False)) as vault:
        vault.ping()
    return "answers, and takes this key"


def _language_model(model: str | None, models: Path | None) -> str:
    from streamer.metrics import Metrics
    from streamer.store.keys import Key
    from streamer.store.vault import open_vault
    from streamer.surrogates import PoolSettings, Surrogates

    with closing(open_vault(None, Key.random())) as vault:
        Surrogates(
            vault, metrics=Metrics(), pool=PoolSettings(model=model, stock_size=0), models=models
        ).close()
    return "loads"
