"""Recall through the Python API, built in and with all-MiniLM-L6-v2 as the caller's embedding function.

    python benchmarks/embeddings.py

Optional, and never run by CI: it installs ONNX Runtime in a throw-away environment and downloads the model.
With --here it uses the current environment instead.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import tempfile
import venv
from importlib import import_module
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "scripts"))

from myerror.api import Embed, Memory  # noqa: E402
from myerror.api.memory import MIN_SIMILARITY  # noqa: E402

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
ONNX_EXPORT = "Xenova/all-MiniLM-L6-v2"  # the same weights, without PyTorch
PACKAGES = ("onnxruntime", "tokenizers<1", "huggingface_hub")
SETS = ("recall.json", "recall_more.json", "recall_held_out.json")
EVIDENCE = {"cause": "It was not checked before the change was made", "verified": "the check passed afterwards"}


def mini_lm() -> Embed:
    runtime, tokenizers, hub = (import_module(package.partition("<")[0]) for package in PACKAGES)
    tokenizer = tokenizers.Tokenizer.from_file(hub.hf_hub_download(ONNX_EXPORT, "tokenizer.json"))
    session = runtime.InferenceSession(hub.hf_hub_download(ONNX_EXPORT, "onnx/model.onnx"))

    def vector(text: str) -> Any:
        encoded = tokenizer.encode(text)
        ids = [token for token, real in zip(encoded.ids, encoded.attention_mask) if real]
        inputs = {"input_ids": [ids], "attention_mask": [[1] * len(ids)], "token_type_ids": [[0] * len(ids)]}
        return session.run(None, inputs)[0][0].mean(axis=0)

    return lambda texts: list(map(vector, texts))


def measure(data: dict[str, Any], embed: Embed) -> None:
    with tempfile.TemporaryDirectory() as folder:
        ways = {"built in": Memory(folder, data_dir=folder)}
        for floor in (0.2, MIN_SIMILARITY, 0.4):
            name = f"embeddings, floor {floor}{' (default)' * (floor == MIN_SIMILARITY)}"
            ways[name] = Memory(folder, data_dir=folder, embed=embed, min_similarity=floor)
        taught = [
            ways["built in"].learn(
                **EVIDENCE | {key: one[key] for key in ("title", "cause", "rule", "tags") if key in one}
            )
            for one in data["lessons"]
        ]
        for name, memory in ways.items():
            results = {
                kind: [
                    lesson in memory.advise(one[kind]).lessons
                    for one, lesson in zip(data["lessons"], taught)
                    if kind in one
                ]
                for kind in ("natural", "paraphrase")
            }
            results["unrelated"] = [bool(memory.advise(prompt).lessons) for prompt in data["unrelated"]]
            print(
                f"  {name:33}",
                "   ".join(f"{kind} {sum(hits):2}/{len(hits)}" for kind, hits in results.items() if hits),
            )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--here", action="store_true", help=f"this environment has {', '.join(PACKAGES)}")
    if not parser.parse_args().here:
        with tempfile.TemporaryDirectory() as folder:
            venv.create(folder, with_pip=True)
            python = str(Path(folder, "bin", "python"))
            subprocess.run([python, "-m", "pip", "install", "--quiet", *PACKAGES], check=True)
            return subprocess.call([python, __file__, "--here"])
    embed = mini_lm()
    print(f"{MODEL}. Unrelated prompts should deliver nothing.")
    for name in SETS:
        print(name)
        measure(json.loads((ROOT / "tests" / "data" / name).read_text(encoding="utf-8")), embed)
    return 0


if __name__ == "__main__":
    sys.exit(main())
