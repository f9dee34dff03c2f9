"""Any sentence-transformers model, on any device, through the library itself."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from sentence_transformers import SentenceTransformer
from transformers.utils import logging as transformers_logging


class LibraryModel:
    def __init__(self, folder: Path, device: str) -> None:
        transformers_logging.disable_progress_bar()
        logging.getLogger("sentence_transformers").setLevel(logging.ERROR)
        self._model = SentenceTransformer(str(folder), device=device, local_files_only=True).eval()

    def tokens(self, passages: Sequence[str]) -> list[list[int]]:
        found = self._model.tokenizer(list(passages), truncation=True, max_length=self._model.max_seq_length)
        return list(found["input_ids"])

    def embed(self, ids: Any) -> Any:
        return self._model({"input_ids": ids, "attention_mask": torch.ones_like(ids)})["sentence_embedding"]
