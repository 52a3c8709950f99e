"""Which conversation a message belongs to, known before it is parsed so that it can be sent to one process."""

import re

from streamer.codecs.table import Table
from streamer.detect.repeats import lower
from streamer.policy.schema import Conversations


class ConversationFinder:
    def __init__(self, settings: Conversations) -> None:
        self._uses_key = settings.kafka_key
        # `conversation_id` also stands for `conversationId` and `conversation-id`, at any depth.
        names = (
            "[_ -]?".join(map(re.escape, re.split("[_ -]", f.rpartition(".")[2]))) for f in settings.fields
        )
        name = "|".join(names).lower() or "(?!)"
        self._column = re.compile(name, re.IGNORECASE)
        self._in_text = re.compile(rf'(?:{name})(?:\\?"\s*:\s*|=)\\?"?(?!null\b)([^"\\,}}\s]+)')

    def find(self, message: str, key: str | bytes | None, table: Table | None) -> str | bytes | None:
        if self._uses_key and key:
            return key
        if table:
            cells = (
                cell for cell in table.cells(message) if cell.path and self._column.fullmatch(cell.path[0])
            )
            return next((cell.text for cell in cells), None)
        match = self._in_text.search(lower(message))  # many times quicker than ignoring case
        return message[match.start(1) : match.end(1)] if match else None
