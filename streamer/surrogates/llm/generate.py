"""The program that a pool worker runs: one llama.cpp model, serving JSON lines until its input closes."""

import json
import os
import sys
from itertools import islice
from typing import Any

_CONTEXT_TOKENS = 512
_ANSWER_TOKENS = 40


class Model:
    def __init__(self, path: str, threads: int) -> None:
        from llama_cpp import Llama

        self._llama = Llama(
            path, n_ctx=_CONTEXT_TOKENS, n_threads=threads, n_threads_batch=threads, verbose=False
        )
        self._template = self._llama.metadata.get("tokenizer.chat_template", "")

    def answer(
        self, instruction: str, text: str, grammar: str, seed: int, temperature: float
    ) -> dict[str, Any]:
        """The first line that the model adds to the text, and the mean log-probability of its tokens."""
        from llama_cpp.llama_grammar import LlamaGrammar

        llama = self._llama
        llama.set_seed(seed)
        tokens = llama.generate(
            llama.tokenize(self._framed(instruction, text).encode(), special=True),
            temp=temperature,
            top_k=20,
            top_p=0.85,
            min_p=0.0,
            grammar=LlamaGrammar.from_string(grammar, verbose=False) if grammar else None,
        )
        written, chances = b"", []
        for token in islice(tokens, _ANSWER_TOKENS):
            written += llama.detokenize([token])
            chances.append(self._log_probability(token))
            if b"\n" in written:
                break
        line, ended, _ = written.decode(errors="replace").partition("\n")
        return {"text": line.strip() if ended else "", "confidence": sum(chances) / len(chances)}

    def _framed(self, instruction: str, text: str) -> str:
        """The demonstrations begin the model's own turn, so that it continues them and does not chat."""
        if "<|im_start|>" not in self._template:
            return f"{instruction}\n\n{text}"
        no_thinking = "<think>\n\n</think>\n\n" if "<think>" in self._template else ""
        return f"<|im_start|>user\n{instruction}<|im_end|>\n<|im_start|>assistant\n{no_thinking}{text}"

    def _log_probability(self, token: int) -> float:
        """By the model alone, before the grammar narrowed its choice."""
        import llama_cpp
        import numpy

        pointer = llama_cpp.llama_get_logits_ith(self._llama.ctx, -1)
        logits = numpy.ctypeslib.as_array(pointer, (self._llama.n_vocab(),))
        shifted = logits - logits.max()
        return float(shifted[token] - numpy.log(numpy.exp(shifted).sum()))


def serve(path: str, threads: int, niceness: int) -> None:
    os.nice(niceness)
    # Whatever llama.cpp prints must not mix with the answers.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w", buffering=1)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    try:
        model = Model(path, threads)
    except Exception as error:  # the library raises several kinds; the model has seen no text yet
        print(json.dumps({"error": f"{type(error).__name__}: {error}"}), file=answers)
        return
    print(json.dumps({}), file=answers)
    for line in sys.stdin:
        print(json.dumps(model.answer(**json.loads(line))), file=answers)


if __name__ == "__main__":
    serve(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
