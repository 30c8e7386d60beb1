"""What a model's small files say. A setting that changes the result is followed, or is refused."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from vsm_lessons.errors import InputError
from vsm_lessons.transformer.formulas import EPSILON

FILES = [
    "config.json",
    "modules.json",
    "sentence_bert_config.json",
    "config_sentence_transformers.json",
    "tokenizer_config.json",
    "1_Pooling/config.json",
    "added_tokens.json",
    "adapter_config.json",
]
REVISION = "revision.txt"  # ours: the name on the hub that a model was fetched by, and its revision

# The value that each of these must have, if it is there at all.
_BERT = {
    "hidden_act": "gelu",
    "position_embedding_type": "absolute",
    "layer_norm_eps": EPSILON,
    "is_decoder": False,
    "is_causal": False,
    "add_cross_attention": False,
    "pruned_heads": {},
    "auto_map": None,  # it names code of the model's own
    "quantization_config": None,
}
_ENCODER = {
    "model_type": "SentenceTransformer",
    "transformer_task": "feature-extraction",
    "modality_config": {"text": {"method": "forward", "method_output_name": "last_hidden_state"}},
    "module_output_name": "token_embeddings",
    "include_prompt": True,
}
_RERANKER = {
    "model_type": "CrossEncoder",
    "transformer_task": "sequence-classification",
    "modality_config": {"text": {"method": "forward", "method_output_name": "logits"}},
    "module_output_name": "scores",
    "default_prompt_name": None,
}
# The other settings of sentence-transformers that we follow, or that change no vector or ranking.
_KNOWN = re.compile(
    "max_seq_length|do_lower_case|prompts|default_prompt_name|similarity_fn_name|truncate_dim"
    "|pooling_mode.*|(word_)?embedding_dimension|__version__|unpad_inputs|activation_fn"
)
_POOLINGS = {"mean": "mean", "mean_tokens": "mean", "cls": "cls", "cls_token": "cls"}
_MODULES = {"Transformer": "", "Pooling": "1_Pooling", "Normalize": None}  # and their folders
_E5 = re.compile(r"intfloat/(multilingual-)?e5-", re.IGNORECASE)


@dataclass(frozen=True)
class Settings:
    layers: int
    heads: int
    max_tokens: int
    pooling: str | None  # None: a cross-encoder
    prefixes: dict[str, str]
    truncate_dim: int | None = field(repr=False)


class Unsupported(InputError):
    def __init__(self, name: str, reason: str) -> None:
        super().__init__(
            f"{name} cannot be run here: {reason}. "
            "The course runs BERT-shaped models, such as those that `vsm data` lists."
        )


def read_settings(folder: Path, name: str, repository: str = "") -> Settings:
    """`name` is for messages. `repository` is the model's name on the hub, if that is known."""
    if not (folder / "config.json").is_file():
        raise InputError(
            f"{name} is not a model: it has no config.json. Name a model's own folder."
        )
    config, modules, sentence, extra, tokenizer, pooling, _, adapter = (
        read_json(folder / file) for file in FILES
    )
    if config.get("model_type") != "bert":
        raise Unsupported(name, f"its architecture is {config.get('model_type')!r}")
    if adapter:
        raise Unsupported(name, "it has an adapter, which is not merged into its weights")
    require(name, config, _BERT)
    _check_modules(name, modules)
    is_reranker = config.get("architectures") == ["BertForSequenceClassification"] and not pooling
    own, fixed = sentence | extra | pooling, _RERANKER if is_reranker else _ENCODER
    require(name, own, fixed)
    for key, value in own.items():
        if value and key not in fixed and not _KNOWN.fullmatch(key):
            raise Unsupported(name, f"it sets {key}")
    kept = extra.get("truncate_dim")
    if kept is not None and not (isinstance(kept, int) and kept > 0):
        raise Unsupported(name, f"its truncate_dim is {kept!r}")
    has_unit_vectors = "Normalize" in str(modules) and not kept  # which any measure ranks alike
    if extra.get("similarity_fn_name") not in (None, "cosine") and not has_unit_vectors:
        raise Unsupported(name, f"its vectors are compared by {extra['similarity_fn_name']!r}")
    longest = config["max_position_embeddings"]
    stated = sentence.get("max_seq_length") or tokenizer.get("model_max_length") or longest
    return Settings(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        int(min(stated, longest)),
        None if is_reranker else _pooling(name, pooling),
        _prefixes(extra, repository),
        kept,
    )


def read_json(path: Path) -> Any:
    """{} for a file that is not there."""
    try:
        return json.loads(path.read_bytes()) if path.is_file() else {}
    except ValueError:
        raise InputError(f"{path} is cut off or altered. Get the model again.") from None


def require(name: str, settings: dict[str, Any], values: dict[str, Any]) -> None:
    """Refuse a model whose settings give one of these keys another value."""
    for key, ours in values.items():
        if settings.get(key, ours) != ours:
            raise Unsupported(name, f"its {key} is {settings[key]!r:.60}")


def _check_modules(name: str, modules: list[dict[str, str]]) -> None:
    for module in modules:
        library, _, step = module["type"].rpartition(".")
        if step not in _MODULES or library.partition(".")[0] != "sentence_transformers":
            raise Unsupported(name, f"it has a {step} module, from {library}")
        if _MODULES[step] not in (None, module["path"]):
            raise Unsupported(name, f"its {step} module is in the folder {module['path']!r}")


def _pooling(name: str, pooling: dict[str, Any]) -> str:
    if not pooling:
        raise Unsupported(name, "it is no sentence encoder, for it has no 1_Pooling/config.json")
    flags = [key for key, on in pooling.items() if key.startswith("pooling_mode_") and on]
    mode = pooling.get("pooling_mode") or " and ".join(flags).replace("pooling_mode_", "")
    if str(mode) not in _POOLINGS:
        raise Unsupported(name, f"its pooling is {mode!r}")
    return _POOLINGS[mode]


def _prefixes(extra: dict[str, Any], repository: str) -> dict[str, str]:
    """What goes before a query and a passage. E5's authors state theirs only in prose."""
    prompts = extra.get("prompts") or {}
    if _E5.match(repository) and not any(prompts.values()):
        prompts = {"query": "query: ", "passage": "passage: "}
    query = prompts.get("query") or ""
    passage = prompts.get("document") or prompts.get("passage") or prompts.get("corpus") or ""
    if not (query or passage):
        query = passage = prompts.get(extra.get("default_prompt_name")) or ""
    return {"query": query, "passage": passage}
