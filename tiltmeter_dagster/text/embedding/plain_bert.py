"""A plain BERT with mean pooling, run on torch alone.

Importing sentence-transformers takes longer than embedding a day's articles. These are the operations that it would
call, in its order, so the vectors are the same to the bit. A model that differs in any way is left to the library.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch.nn import functional

_MODULES = [("", "Transformer"), ("1_Pooling", "Pooling"), ("2_Normalize", "Normalize")]
# Settings that must have these values if they are there at all.
_CONFIG = {
    "hidden_act": "gelu",
    "position_embedding_type": "absolute",
    "is_decoder": False,
    "chunk_size_feed_forward": 0,
    "dtype": "float32",
    "torch_dtype": "float32",
    "attn_implementation": "sdpa",
}
_TOKENIZER_CONFIG = {
    "tokenizer_class": "BertTokenizer",
    "truncation_side": "right",
    "split_special_tokens": False,
    "additional_special_tokens": [],
    **{f"{name}_token": f"[{name.upper()}]" for name in ("unk", "sep", "pad", "cls", "mask")},
}


class PlainBert:
    def __init__(self, folder: Path, weights: dict[str, Any]) -> None:
        self._config, self._weights = _read(folder / "config.json"), weights
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_read(folder / "sentence_bert_config.json")["max_seq_length"])

    def tokens(self, passages: Sequence[str]) -> list[list[int]]:
        return [each.ids for each in self._tokenizer.encode_batch_fast(list(passages))]

    def embed(self, ids: Any) -> Any:
        states = functional.embedding(ids, self._weights["embeddings.word_embeddings.weight"])
        states += self._weights["embeddings.token_type_embeddings.weight"][0]
        states += self._weights["embeddings.position_embeddings.weight"][: ids.shape[1]]
        states = self._normed("embeddings", states)
        for layer in range(self._config["num_hidden_layers"]):
            states = self._layer(f"encoder.layer.{layer}", states)
        return functional.normalize(states.sum(dim=1) / torch.full((len(ids), 1), float(ids.shape[1])))

    def _layer(self, name: str, states: Any) -> Any:
        by_head = (*states.shape[:2], self._config["num_attention_heads"], -1)
        query, key, value = (
            self._linear(f"{name}.attention.self.{part}", states).view(by_head).transpose(1, 2)
            for part in ("query", "key", "value")
        )
        attended = functional.scaled_dot_product_attention(query, key, value, scale=query.shape[-1] ** -0.5)
        attended = self._linear(f"{name}.attention.output.dense", attended.transpose(1, 2).reshape(states.shape))
        states = self._normed(f"{name}.attention.output", attended.add_(states))
        widened = torch.ops.aten.gelu_(self._linear(f"{name}.intermediate.dense", states))
        return self._normed(f"{name}.output", self._linear(f"{name}.output.dense", widened).add_(states))

    def _linear(self, name: str, states: Any) -> Any:
        return functional.linear(states, self._weights[f"{name}.weight"], self._weights[f"{name}.bias"])

    def _normed(self, name: str, states: Any) -> Any:
        weight, bias = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(states, weight.shape, weight, bias, self._config["layer_norm_eps"])


def load_if_plain(folder: Path) -> PlainBert | None:
    try:
        if not (_has_plain_network(folder) and _has_plain_tokenizer(folder)):
            return None
    except (OSError, KeyError, TypeError, ValueError):  # laid out in some other way
        return None
    weights = load_file(folder / "model.safetensors")
    is_single = all(each.dtype == torch.float32 for each in weights.values() if each.is_floating_point())
    return PlainBert(folder, weights) if is_single and "embeddings.LayerNorm.weight" in weights else None


def _has_plain_network(folder: Path) -> bool:
    config, limits = _read(folder / "config.json"), _read(folder / "sentence_bert_config.json")
    modules = [(each["path"], each["type"]) for each in _read(folder / "modules.json")]
    pooling = _read(folder / "1_Pooling" / "config.json")
    return (
        modules == [(path, f"sentence_transformers.models.{kind}") for path, kind in _MODULES]
        and [name for name in pooling if name.startswith("pooling_mode") and pooling[name]]
        == ["pooling_mode_mean_tokens"]
        and config["model_type"] == "bert"
        and config.keys() >= {"layer_norm_eps", "num_attention_heads", "num_hidden_layers"}
        and _CONFIG | config == config | _CONFIG
        and limits == {"max_seq_length": limits["max_seq_length"], "do_lower_case": False}
        and limits["max_seq_length"] <= config["max_position_embeddings"]
    )


def _has_plain_tokenizer(folder: Path) -> bool:
    """The library builds its tokenizer from the settings, so tokenizer.json must say the same as they do."""
    config, saved = _read(folder / "tokenizer_config.json"), _read(folder / "tokenizer.json")
    normalizer = {
        "type": "BertNormalizer",
        "clean_text": True,
        "handle_chinese_chars": config.get("tokenize_chinese_chars", True),
        "strip_accents": config.get("strip_accents"),
        "lowercase": config.get("do_lower_case", True),
    }
    word_piece = {"unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 100}
    template = [piece["id"] for step in saved["post_processor"]["single"] for piece in step.values()]
    return (
        _TOKENIZER_CONFIG | config == config | _TOKENIZER_CONFIG
        and saved["normalizer"] == normalizer
        and saved["pre_tokenizer"] == {"type": "BertPreTokenizer"}
        and saved["model"] | word_piece == saved["model"]
        and template == ["[CLS]", "A", "[SEP]"]
        and {each["content"] for each in saved["added_tokens"]} == {"[UNK]", "[SEP]", "[PAD]", "[CLS]", "[MASK]"}
        and len(config.get("added_tokens_decoder", ())) <= len(saved["added_tokens"])
        and not (folder / "added_tokens.json").exists()
    )


def _read(path: Path) -> Any:
    return json.loads(path.read_bytes())
