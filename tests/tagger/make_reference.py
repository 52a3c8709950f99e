"""Writes reference.jsonl: what `transformers` in float32 makes of our own text. Needs the `eval` extra."""

import json
import re
from pathlib import Path

import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer

from streamer import hub
from tests.support.marked import unmarked

HERE = Path(__file__).parent
entry = hub.catalog("privacy-filter")
source = {"pretrained_model_name_or_path": entry["repository"], "revision": entry["revision"]}
tokenizer = AutoTokenizer.from_pretrained(**source)
model = AutoModelForTokenClassification.from_pretrained(**source, dtype=torch.float32)
chat = [
    json.loads(line)["text"] for line in (HERE / "../../examples/chat.jsonl").read_text("utf-8").splitlines()
]
prose = unmarked((HERE / "../detect/lines.txt").read_text("utf-8")).partition("# Prose\n")[2].splitlines()
turns = (HERE / "../../training/held_out/en_chat.txt").read_text("utf-8").splitlines()
plain = [re.sub("[⟦⟧]", "", turn) for turn in turns if "{" not in turn]
with (HERE / "reference.jsonl").open("w", encoding="utf-8") as out, torch.no_grad():
    for text in [*chat, *prose, *plain, "\n".join(plain + chat)]:  # the last is longer than attention's reach
        ids = tokenizer(text)["input_ids"]
        tags = model(torch.tensor([ids])).logits[0].argmax(dim=1).tolist()
        print(json.dumps({"text": text, "ids": ids, "tags": tags}, ensure_ascii=False), file=out)
