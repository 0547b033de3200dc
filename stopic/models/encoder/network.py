"""An ONNX transformer with its WordPiece tokenizer. `Encoder.java` runs the same two files."""

import hashlib
import json
import os
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import tokenizers

from stopic.errors import InputError
from stopic.models.snapshot import Floats

MOST_TOKENS = 128
"""A text is cut here. Time grows with length, and an abstract states its subject early."""


@dataclass(frozen=True, eq=False, repr=False)
class Encoder:
    name: str
    """The Hub's repository or the folder that it came from."""
    network: bytes
    tokenizer: str
    """The text of `tokenizer.json`."""
    most_tokens: int = MOST_TOKENS

    @cached_property
    def digest(self) -> str:
        """Two encoders with the same digest give the same vectors."""
        whole = hashlib.sha256(self.network)
        whole.update(f"{self.tokenizer}{self.most_tokens}".encode())
        return whole.hexdigest()[:16]

    @cached_property
    def dimensions(self) -> int:
        return len(self.encode(""))

    def check(self) -> None:
        """Refuse an encoder that cannot run, or whose tokenizer the plugin does not implement."""
        try:
            settings = json.loads(self.tokenizer)
            normalizer = settings.get("normalizer") or {}
            usable = (
                settings["model"]["type"] == "WordPiece"
                and normalizer.get("type") == "BertNormalizer"
                and normalizer.get("lowercase")
                and self.dimensions
            )
        except Exception as error:  # ONNX Runtime's errors share no narrower class.
            raise InputError(f"The encoder {self.name} cannot be run: {error}") from error
        if not usable:
            raise InputError(
                f"The encoder {self.name} does not use BERT's lower-case WordPiece tokenizer, "
                "which is the one that the plugin has. Choose another encoder."
            )

    def pieces(self) -> list[str]:
        """The vocabulary, in the order of its ids."""
        ids = self._tokenizer.get_vocab()
        return sorted(ids, key=ids.__getitem__)

    def marks(self) -> list[int]:
        """The ids that open a text, close it and stand for an unknown word; and the most ids."""
        unknown = self._tokenizer.token_to_id(json.loads(self.tokenizer)["model"]["unk_token"])
        return [*self.ids(""), unknown, self.most_tokens]

    def ids(self, text: str) -> list[int]:
        # A "[SEP]" that someone typed is text like any other.
        encoding = self._tokenizer.encode(
            text,
            encode_special_tokens=True,
            padding=None,
            truncation=tokenizers.Truncation(self.most_tokens),
        )
        return list(encoding.ids)

    def encode(self, text: str) -> Floats:
        """The mean of the tokens' vectors, at unit length. Threads may call this together.

        Texts are not batched, because a quantized network's output depends on its batch.
        """
        ids = np.array([self.ids(text)], np.int64)
        known = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        inputs = {it.name: known[it.name] for it in self._session.get_inputs()}
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), np.float32)

    @cached_property
    def _tokenizer(self) -> Any:
        return tokenizers.Tokenizer.from_str(self.tokenizer).compile()

    @cached_property
    def _session(self) -> Any:
        # ONNX Runtime reports to its maker unless this is set before it is imported.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        return onnxruntime.InferenceSession(self.network, options, ["CPUExecutionProvider"])
