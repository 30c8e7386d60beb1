"""A model's tokenizer, from the files that describe it.

tokenizer.json holds a whole tokenizer. But where tokenizer_config.json names a class, the
transformers library takes some steps from that class and its settings instead. So do we.
"""

import json
from pathlib import Path
from typing import Any

from vsm_lessons.datasets.encoders.settings import Unsupported, read_json, require

_FIXED: dict[str, Any] = {"split_special_tokens": False, "padding_side": "right"}
_FIXED |= {"auto_map": None, "chat_template": None}
_BERTS = ("BertTokenizer", "DistilBertTokenizer", "ElectraTokenizer")
_AS_WRITTEN = ("PreTrainedTokenizer", "TokenizersBackend")


def read_rules(folder: Path, name: str) -> str:
    """The whole tokenizer as JSON, set neither to pad nor to cut."""
    rules = read_json(folder / "tokenizer.json") | {"padding": None, "truncation": None}
    config = read_json(folder / "tokenizer_config.json")
    require(name, config, _FIXED)
    stated = (read_json(folder / "config.json") | config).get("tokenizer_class")
    kind, model = (stated or "BertTokenizer").removesuffix("Fast"), rules["model"]
    if kind in _BERTS and "continuing_subword_prefix" in model:
        _check_marks(name, config, rules)
        rules |= _steps_of_bert(config)
    elif kind == "XLMRobertaTokenizer" and "unk_id" in model:
        rules |= _steps_of_xlm(config)
    elif kind not in _AS_WRITTEN:
        raise Unsupported(name, f"its tokenizer.json is to be read as a {kind}")
    if read_json(folder / "sentence_bert_config.json").get("do_lower_case"):
        steps = [{"type": "Lowercase"}, *filter(None, [rules["normalizer"]])]
        rules["normalizer"] = {"type": "Sequence", "normalizers": steps}
    added = [token["content"] for token in config.get("added_tokens_decoder", {}).values()]
    added += read_json(folder / "added_tokens.json")
    if missing := set(added) - {token["content"] for token in rules["added_tokens"]}:
        raise Unsupported(name, f"its added token {min(missing)!r} is not in its tokenizer.json")
    return json.dumps(rules)


def build(rules: str) -> Any:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_str(rules)
    # Installing sentence-transformers, as lesson 12 invites, brings a tokenizers from before 1.0.
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer


def _check_marks(name: str, config: dict[str, Any], rules: dict[str, Any]) -> None:
    """Both files must put a text between the same marks."""
    for mark in (config.get("cls_token", "[CLS]"), config.get("sep_token", "[SEP]")):
        spelled = mark["content"] if isinstance(mark, dict) else mark
        if repr(spelled) not in repr(rules["post_processor"]):
            raise Unsupported(name, f"its tokenizer.json does not add the mark {spelled}")


def _steps_of_bert(config: dict[str, Any]) -> dict[str, Any]:
    normalizer = {
        "type": "BertNormalizer",
        "clean_text": True,
        "handle_chinese_chars": config.get("tokenize_chinese_chars", True),
        "strip_accents": config.get("strip_accents"),
        "lowercase": config.get("do_lower_case", True),
    }
    return {"normalizer": normalizer, "pre_tokenizer": {"type": "BertPreTokenizer"}}


def _steps_of_xlm(config: dict[str, Any]) -> dict[str, Any]:
    scheme = "always" if config.get("add_prefix_space", True) else "never"
    spaces = {"type": "Metaspace", "replacement": "▁", "prepend_scheme": scheme}
    steps = [{"type": "WhitespaceSplit"}, spaces]
    return {"pre_tokenizer": {"type": "Sequence", "pretokenizers": steps}}
