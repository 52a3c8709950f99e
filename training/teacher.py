"""Step 2: tunes XLM-RoBERTa to find people, and has it label the text that nobody has."""

import logging
import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer

from streamer import hub
from streamer.detect.tagger.convnet.features import Featurizer
from streamer.detect.tagger.runtime import open_session
from training.labels import doubts, name_labels
from training.names import TEXT
from training.records import NAMED, UNKNOWN, Label, Record, Work, read_records, write_lines

log = logging.getLogger(__name__)

_UNSCORED = -100
_CLASSES = {
    "PERSON": 1,
    NAMED: 2,
    "ADDRESS": 2,
    UNKNOWN: _UNSCORED,
    "USERNAME": _UNSCORED,
    "EMAIL": _UNSCORED,
}
_FROZEN_LAYERS, _RATE, _WARM_UP_STEPS = 4, 8e-5, 40
_BATCH_TOKENS, _LONGEST, _LONGEST_LABELLED = 400, 60, 128
_CHUNK = 1000  # texts labelled between two writes
# The teacher's time goes mostly to the supported languages, and most to those without capitals or labelled text.
_SHARES = dict.fromkeys("es fr it pt nl pl ru id vi".split(), 0.6)
_SHARES |= {"en": 3.0, "zh": 2.5, "ja": 2.0} | dict.fromkeys("de tr ko ar hi".split(), 1.4)
_OTHER_SHARE = 0.08

Item = TypeVar("Item")


def tune(work: Work, tokens: int, base: Path | None = None) -> None:
    """One pass over a sample of the labelled text."""
    random.seed(0)
    torch.manual_seed(0)
    entry = hub.catalog("teacher")
    name, revision = (base, None) if base else (entry["repository"], entry["revision"])
    tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
    model = AutoModelForTokenClassification.from_pretrained(
        name, revision=revision, num_labels=3, attention_probs_dropout_prob=0.0, hidden_dropout_prob=0.0
    ).train()
    for frozen in (model.roberta.embeddings, model.roberta.encoder.layer[:_FROZEN_LAYERS]):
        frozen.requires_grad_(False)
    batches = _batches(
        list(_sample(read_records(work.records), tokenizer, tokens)), lambda each: len(each[0])
    )
    random.shuffle(batches)
    parameters = [each for each in model.parameters() if each.requires_grad]
    optimizer = torch.optim.AdamW(parameters, _RATE, weight_decay=0.01, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / _WARM_UP_STEPS, 1 - step / len(batches))
    )
    for step, batch in enumerate(batches):
        ids = _padded([ids for ids, _ in batch], tokenizer.pad_token_id)
        classes = _padded([classes for _, classes in batch], _UNSCORED)
        loss = model(ids, attention_mask=ids != tokenizer.pad_token_id, labels=classes).loss
        loss.backward()
        torch.nn.utils.clip_grad_norm_(parameters, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        if step % 20 == 0:
            log.info("step %d of %d: loss %.4f", step, len(batches), loss.item())
    (work.teacher / "int8.onnx").unlink(missing_ok=True)
    model.save_pretrained(work.teacher)
    tokenizer.save_pretrained(work.teacher)


def _sample(records: list[Record], tokenizer: Any, tokens: int) -> Iterator[tuple[list[int], list[int]]]:
    """Each language's share of `tokens`, three quarters of it from texts with a person in them."""
    pools: dict[tuple[str, bool], list[Record]] = defaultdict(list)
    for record in records:
        if record.split == "train" and not record.machine and (record.complete or record.labels):
            pools[record.language, any(label.type == "PERSON" for label in record.labels)].append(record)
    shares = {key: (3 if key[0] == "en" else 1) * (3 if key[1] else 1) for key in pools}
    for key, pool in pools.items():
        budget = tokens * shares[key] / sum(shares.values())
        for record in random.sample(pool, len(pool)):
            lower = record.text.lower()
            text = lower if random.random() < 0.12 and len(lower) == len(record.text) else record.text
            encoded = tokenizer(text, return_offsets_mapping=True)
            if len(encoded.input_ids) > _LONGEST:
                continue
            classes = [0] * len(text)
            for start, end, type, _ in record.labels:
                classes[start:end] = [_CLASSES.get(type, 0)] * (end - start)
            yield (
                encoded.input_ids,
                [classes[end - 1] if end else _UNSCORED for _, end in encoded.offset_mapping],
            )
            if (budget := budget - len(encoded.input_ids)) <= 0:
                break


class _Head(torch.nn.Module):
    """All but the embeddings, which are most of the weights and gain nothing from int8."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.layers, self.classifier = model.roberta.encoder.layer, model.classifier

    def forward(self, hidden: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        for layer in self.layers:
            hidden = layer(hidden, mask)
        return self.classifier(hidden).softmax(-1)[..., 1]


class Teacher:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(folder)
        model = AutoModelForTokenClassification.from_pretrained(folder, attn_implementation="eager").eval()
        self._embed = model.roberta.embeddings
        if not (folder / "int8.onnx").exists():
            _quantize(model, self._tokenizer, folder)
        self._session = open_session(folder / "int8.onnx")

    @torch.no_grad()
    def read(self, texts: Sequence[str]) -> list[np.ndarray]:
        """For each character of each text, the probability that it is part of a name."""
        encoded = self._tokenizer(
            list(texts), return_offsets_mapping=True, truncation=True, max_length=_LONGEST_LABELLED
        )
        found, pad = [np.zeros(len(text)) for text in texts], self._tokenizer.pad_token_id
        for batch in _batches(list(range(len(texts))), lambda index: len(encoded.input_ids[index])):
            ids = _padded([encoded.input_ids[index] for index in batch], pad)
            feed = {"hidden": self._embed(ids).numpy(), "mask": ((ids == pad) * -1e4)[:, None, None].numpy()}
            for index, row in zip(batch, self._session.run(None, feed)[0], strict=True):
                for (start, end), probability in zip(encoded.offset_mapping[index], row, strict=False):
                    found[index][start:end] = probability
        return found


class _Smoothed(torch.nn.Module):
    """Moves the range of a few huge input channels into the weights (SmoothQuant). In int8 they drown the rest."""

    def __init__(self, linear: torch.nn.Linear, inputs: torch.Tensor) -> None:
        super().__init__()
        self.linear = linear
        self.scale = inputs.abs().amax((0, 1)).clamp(min=0.5) ** -0.6 * linear.weight.abs().amax(0) ** 0.4
        linear.weight /= self.scale

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return self.linear(inputs * self.scale)


@torch.no_grad()
def _quantize(model: Any, tokenizer: Any, folder: Path) -> None:
    from onnxruntime.quantization import quantize_dynamic

    encoder, seen = model.roberta.encoder, {}
    linears = {name: each for name, each in encoder.named_modules() if isinstance(each, torch.nn.Linear)}
    hooks = [each.register_forward_pre_hook(seen.__setitem__) for each in linears.values()]
    lines = [path.read_text(encoding="utf-8").partition("\n")[0] for path in sorted(TEXT.glob("??.txt"))]
    model(**tokenizer(lines, padding=True, return_tensors="pt"))
    for hook, (name, linear) in zip(hooks, linears.items(), strict=True):
        hook.remove()
        encoder.set_submodule(name, _Smoothed(linear, *seen[linear]))
    example = torch.zeros(2, 5, model.config.hidden_size), torch.zeros(2, 1, 1, 5)
    axes = {"hidden": {0: "texts", 1: "tokens"}, "mask": {0: "texts", 3: "tokens"}}
    exact = folder / "float32.onnx"
    torch.onnx.export(
        _Head(model).eval(), example, exact, input_names=list(axes), dynamic_axes=axes, dynamo=False
    )
    # Without VNNI, products of full-range weights saturate.
    quantize_dynamic(exact, folder / "int8.onnx", ["MatMul"], per_channel=True, reduce_range=True)
    exact.unlink()


def label(work: Work, features: Featurizer, minutes: float) -> None:
    """Goes on where the last run stopped, with the most useful texts first."""
    teacher, queue = Teacher(work.teacher), _queue(work)
    deadline = time.monotonic() + 60 * minutes
    for start in range(0, len(queue), _CHUNK):
        texts, rows = queue[start : start + _CHUNK], []
        for text, probabilities in zip(texts, teacher.read(texts), strict=True):
            tokens = features.split(text)
            ends = list(accumulate(map(len, tokens)))
            starts = [end - len(token.lstrip(" ") or token) for token, end in zip(tokens, ends, strict=True)]
            means = [float(probabilities[a:b].mean()) for a, b in zip(starts, ends, strict=True)]
            rows.append((text, name_labels(text, zip(starts, ends, means, strict=True))))
        write_lines(work.taught, rows, append=True)
        log.info("labelled %d of %d texts", start + len(texts), len(queue))
        if time.monotonic() > deadline:
            break


def _queue(work: Work) -> list[str]:
    """The languages take turns, each with its most doubtful texts first once a student has guessed."""
    random.seed(0)
    taught, guessed = work.names_by_text(work.taught), work.names_by_text(work.guessed)
    languages: dict[str, list[Record]] = defaultdict(list)
    for record in read_records(work.records):
        is_open = not record.complete and record.split == "train" and record.text not in taught
        if is_open and len(record.text) <= 2 * _LONGEST_LABELLED:
            languages[record.language].append(record)
    turns = [
        (rank / _SHARES.get(language, _OTHER_SHARE), text)
        for language, records in languages.items()
        for rank, text in enumerate(_by_doubt(records, guessed) if guessed else _by_chance(records), 1)
    ]
    return list(dict.fromkeys(text for _, text in sorted(turns)))


def _by_chance(records: list[Record]) -> list[str]:
    """A capital within a sentence makes a name likelier."""
    return sorted(
        (each.text for each in records), key=lambda text: random.random() * (1 + 2 * text[1:].islower())
    )


def _by_doubt(records: list[Record], guessed: dict[str, list[Label]]) -> list[str]:
    """By doubt for each character read. A word counts for less each time that it comes up."""
    seen: Counter[str] = Counter()
    worth: dict[str, float] = defaultdict(float)
    for record in random.sample(records, len(records)):
        for start, end, _, probability in doubts(record, guessed.get(record.text, [])):
            word = record.text[start:end]
            seen[word] += 1
            worth[record.text] += (probability * (1 - probability) / seen[word]) ** 0.5 / (
                len(record.text) + 20
            )
    return sorted(worth, key=worth.__getitem__, reverse=True)


def _batches(items: list[Item], length: Callable[[Item], int]) -> list[list[Item]]:
    """Of like lengths, so that little is padding."""
    batches: list[list[Item]] = [[]]
    for item in sorted(items, key=length):
        if len(batches[-1]) * length(item) >= _BATCH_TOKENS:
            batches.append([])
        batches[-1].append(item)
    return batches


def _padded(rows: list[list[int]], filler: int) -> torch.Tensor:
    width = max(map(len, rows))
    return torch.tensor([row + [filler] * (width - len(row)) for row in rows])
