"""The tiny model under many settings, and what sentence-transformers makes of each folder.

python -m tests.transformer.folders tests/transformer/folders.npz
"""

import sys
import tempfile
from pathlib import Path

import numpy as np

from tests.transformer import tiny

TEXTS = ["a cat", "The CAT sat.", "café naïve", "a图书b", " two  gaps "]
EXTRA, SENTENCE = "config_sentence_transformers.json", "sentence_bert_config.json"
TOKENS, POOLING = "tokenizer_config.json", "1_Pooling/config.json"
SIZES = {"hidden_size": 8, "intermediate_size": 16, "vocab_size": len(tiny.VOCABULARY)}
MODULES = [
    {"name": "0", "path": "", "type": "sentence_transformers.models.Transformer"},
    {"name": "1", "path": "1_Pooling", "type": "sentence_transformers.models.Pooling"},
]
USUAL = {
    "config.json": tiny.CONFIG | SIZES,
    "modules.json": MODULES,
    POOLING: {"word_embedding_dimension": 8, "pooling_mode_mean_tokens": True},
}
CASED = {"tokenizer.json": tiny.TOKENIZER | {"normalizer": None}}
AS_WRITTEN = {"tokenizer_class": "PreTrainedTokenizerFast", "pad_token": "[UNK]"}
PIECES = [[piece, -1.0] for piece in ["<s>", "<pad>", "</s>", "<unk>", "<mask>", *"▁acegopstw"]]
UNIGRAM = tiny.TOKENIZER | {
    "normalizer": None,
    "pre_tokenizer": {"type": "Metaspace", "replacement": "▁"},
    "post_processor": {"type": "BertProcessing", "cls": ["<s>", 0], "sep": ["</s>", 2]},
    "model": {"type": "Unigram", "unk_id": 3, "vocab": PIECES},
}
FOLDERS = {
    "plain": {},
    "my-e5-base": {},
    "first token": {POOLING: {"embedding_dimension": 8, "pooling_mode": "cls"}},
    "truncated": {EXTRA: {"truncate_dim": 3}},
    "truncated past the end": {EXTRA: {"truncate_dim": 30}},
    "prompts": {EXTRA: {"prompts": {"query": "q ", "document": "d "}}},
    "prompt for queries": {EXTRA: {"prompts": {"query": "q "}, "default_prompt_name": "query"}},
    "cased by its config": {TOKENS: {"do_lower_case": False}},
    "uncased by its config": CASED | {TOKENS: {"do_lower_case": True}},
    "uncased by default": CASED,
    "uncased by its module": {TOKENS: {"do_lower_case": False}, SENTENCE: {"do_lower_case": True}},
    "accents kept": {TOKENS: {"strip_accents": False}},
    "chinese unspaced": {TOKENS: {"tokenize_chinese_chars": False}},
    "cased as written": CASED | {TOKENS: AS_WRITTEN | {"do_lower_case": True}},
    "distilbert": CASED | {TOKENS: {"tokenizer_class": "DistilBertTokenizerFast"}},
    "xlm": {"tokenizer.json": UNIGRAM, TOKENS: {"tokenizer_class": "XLMRobertaTokenizer"}},
}


def write(parent, name):
    return tiny.write(parent / name, USUAL | FOLDERS[name])


def outputs(parent):
    """For each folder, the texts as queries and then as documents."""
    from sentence_transformers import SentenceTransformer

    found = {}
    for name in FOLDERS:
        model = SentenceTransformer(str(write(parent, name)), device="cpu")
        ways = model.encode_query, model.encode_document
        found[name] = np.stack(
            [way(TEXTS, batch_size=1, normalize_embeddings=True) for way in ways]
        )
    return found


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        np.savez_compressed(sys.argv[1], **outputs(Path(scratch)))
