"""GGUF files for tests, built without PyTorch and cached between runs."""

import json
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401  teaches NumPy the weights' bfloat16
import numpy as np
from filelock import FileLock
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct"
REVISION = "12fd25f77366fa6b3b4b768ec3050bf629380bac"
CACHE = Path.home() / ".cache" / "streamer-tests"


def small_gguf() -> Path:
    """SmolLM2-135M-Instruct in Q8_0: a real model, small enough for CI."""
    return _cached("smollm2-135m-instruct-q8_0.gguf", "llama", _write_smollm)


def nonsense_gguf() -> Path:
    """Bonsai's architecture, width and Q1_0 format, with random weights in two layers."""
    return _cached("qwen3-random-q1_0.gguf", "qwen3", _write_random_qwen)


def _cached(name, architecture, fill):
    path = CACHE / name
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            writer = gguf.GGUFWriter(path.with_suffix(".part"), architecture)
            fill(writer)
            writer.write_header_to_file()
            writer.write_kv_data_to_file()
            writer.write_tensors_to_file()
            writer.close()
            path.with_suffix(".part").replace(path)
    return path


def _fetch(name):
    return Path(hf_hub_download(REPOSITORY, name, revision=REVISION))


def _json(name):
    return json.loads(_fetch(name).read_text(encoding="utf-8"))


def _write_shape(writer, layers, width, feed_forward, heads, shared_heads, theta):
    writer.add_context_length(8192)
    writer.add_block_count(layers)
    writer.add_embedding_length(width)
    writer.add_feed_forward_length(feed_forward)
    writer.add_head_count(heads)
    writer.add_head_count_kv(shared_heads)
    writer.add_rope_freq_base(theta)
    writer.add_layer_norm_rms_eps(1e-5)


def _write_tokenizer(writer, template_suffix=""):
    tokenizer = _json("tokenizer.json")
    vocabulary = tokenizer["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens]
    )
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in tokenizer["model"]["merges"]])
    writer.add_bos_token_id(vocabulary["<|im_start|>"])
    writer.add_eos_token_id(vocabulary["<|im_end|>"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(_json("tokenizer_config.json")["chat_template"] + template_suffix)
    return len(tokens)


def _write_smollm(writer):
    config = _json("config.json")
    layers, heads, shared = (
        config[f"num_{n}"] for n in ("hidden_layers", "attention_heads", "key_value_heads")
    )
    _write_shape(
        writer,
        layers,
        config["hidden_size"],
        config["intermediate_size"],
        heads,
        shared,
        config["rope_theta"],
    )
    _write_tokenizer(writer)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, layers)
    for name, weights in load_file(_fetch("model.safetensors")).items():
        weights = weights.astype(np.float32)
        if count := {"q_proj": heads, "k_proj": shared}.get(name.split(".")[-2]):
            # llama.cpp rotates neighbouring pairs, where the original rotates the two halves of a head.
            weights = weights.reshape(count, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
        kind = gguf.GGMLQuantizationType.Q8_0 if weights.ndim == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(names.get_name(name, (".weight",)), gguf.quantize(weights, kind), raw_dtype=kind)


def _write_random_qwen(writer):
    layers, width, feed_forward, heads, shared, head = 2, 2048, 6144, 16, 8, 128
    _write_shape(writer, layers, width, feed_forward, heads, shared, 1e6)
    writer.add_key_length(head)
    writer.add_value_length(head)
    vocabulary = _write_tokenizer(writer, "{# <think> #}")
    random = np.random.default_rng(0)

    def add_matrix(name, rows, columns):
        # A block is a half-precision scale, then a sign bit for each of 128 weights.
        blocks = random.integers(0, 256, (rows, columns // 128, 18), dtype=np.uint8)
        blocks[..., :2] = np.array([0.02], np.float16).view(np.uint8)
        writer.add_tensor(
            f"{name}.weight", blocks.reshape(rows, -1), raw_dtype=gguf.GGMLQuantizationType.Q1_0
        )

    add_matrix("token_embd", vocabulary, width)
    writer.add_tensor("output_norm.weight", np.ones(width, np.float32))
    for layer in range(layers):
        for name, size in {"attn": width, "ffn": width, "attn_q": head, "attn_k": head}.items():
            writer.add_tensor(f"blk.{layer}.{name}_norm.weight", np.ones(size, np.float32))
        for name, shape in {
            "attn_q": (heads * head, width),
            "attn_k": (shared * head, width),
            "attn_v": (shared * head, width),
            "attn_output": (width, heads * head),
            "ffn_gate": (feed_forward, width),
            "ffn_up": (feed_forward, width),
            "ffn_down": (width, feed_forward),
        }.items():
            add_matrix(f"blk.{layer}.{name}", *shape)
