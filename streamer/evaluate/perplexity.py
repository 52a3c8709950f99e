"""How natural a text reads to a language model."""

import json
import logging
import math
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from streamer import hub
from streamer.errors import ConfigError
from streamer.evaluate.extras import require

log = logging.getLogger(__name__)

_WINDOW_TOKENS = 500
# A masked model scores every fourth token at once: four passes, where one for each token would take hours.
_MASK_STRIDE = 4


class Surprise(NamedTuple):
    nats: float
    tokens: int


def perplexity(surprises: Sequence[Surprise]) -> float:
    """Over all their tokens together."""
    return math.exp(sum(each.nats for each in surprises) / max(sum(each.tokens for each in surprises), 1))


class Judge:
    """A causal model gives perplexity. A masked one gives pseudo-perplexity, comparable only with itself."""

    def __init__(self, name: str | None = None) -> None:
        self._torch, self._transformers = require("torch"), require("transformers")
        entry = hub.catalog("judge")
        for self.name in [name] if name else [entry["repository"], entry["stand_in"]]:
            try:
                self._load()
                return
            except (OSError, ValueError) as error:
                log.warning("cannot load the judge %s (%s)", self.name, type(error).__name__)
        raise ConfigError("no perplexity judge could be loaded; name one with --judge")

    def _load(self) -> None:
        library = self._transformers
        library.logging.set_verbosity_error()
        library.logging.disable_progress_bar()
        architectures = library.AutoConfig.from_pretrained(self.name).architectures or []
        self.masked = any(name.endswith("ForMaskedLM") for name in architectures)
        loader = library.AutoModelForMaskedLM if self.masked else library.AutoModelForCausalLM
        self._tokenizer = library.AutoTokenizer.from_pretrained(self.name)
        # Several times faster where the CPU has it, and far slower where it must be emulated.
        fast = (
            self._torch.ops.mkldnn._is_mkldnn_bf16_supported()
            if self._torch.backends.mkldnn.is_available()
            else False
        )
        self._model = loader.from_pretrained(self.name).to(
            self._torch.bfloat16 if fast else self._torch.float32
        )

    def surprise(self, text: str) -> Surprise:
        tokens = self._tokenizer(text, add_special_tokens=False, verbose=False)["input_ids"]
        score = self._masked_nats if self.masked else self._causal_nats
        with self._torch.inference_mode():
            starts = range(0, len(tokens), _WINDOW_TOKENS)
            return Surprise(
                sum(score(tokens[start : start + _WINDOW_TOKENS]) for start in starts), len(tokens)
            )

    def remembered(self, texts: Sequence[str], models: Path | None) -> list[Surprise]:
        """`surprise` of each, worked out once. Only numbers are kept, under one digest of the whole corpus."""
        weights = round(self.surprise("Other weights would score this differently.").nats, 2)
        digest = sha256(json.dumps([self.name, weights, texts]).encode()).hexdigest()
        path = hub.install(
            hub.models_folder(models) / "judged" / f"{digest}.json",
            lambda draft: draft.write_text(json.dumps([self.surprise(text) for text in texts])),
        )
        return [Surprise(*each) for each in json.loads(path.read_bytes())]

    def _causal_nats(self, tokens: list[int]) -> float:
        first = self._tokenizer.bos_token_id
        ids = self._torch.tensor([[self._tokenizer.eos_token_id if first is None else first, *tokens]])
        return self._nats(self._model(ids[:, :-1]).logits[0], ids[0, 1:])

    def _masked_nats(self, tokens: list[int]) -> float:
        torch, tokenizer = self._torch, self._tokenizer
        ids = torch.tensor([tokenizer.cls_token_id, *tokens, tokenizer.sep_token_id]).repeat(_MASK_STRIDE, 1)
        masks = torch.arange(ids.shape[1]) % _MASK_STRIDE == torch.arange(_MASK_STRIDE)[:, None]
        masks[:, [0, -1]] = False
        # The last layer is as large as all the rest, so it is shown the masked places only.
        last_layer = self._model.get_output_embeddings()
        with last_layer.register_forward_pre_hook(lambda _, inputs: (inputs[0][masks],)):
            logits = self._model(ids.masked_fill(masks, tokenizer.mask_token_id)).logits
        return self._nats(logits, ids[masks])

    def _nats(self, logits: Any, targets: Any) -> float:
        return float(self._torch.nn.functional.cross_entropy(logits.float(), targets, reduction="sum"))
