from tests.support.kafka_fixtures import *  # noqa: F403
