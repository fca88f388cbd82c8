"""An ONNX encoder small enough to build in a test: words of one meaning share a direction."""

import json

import numpy as np
from onnx import TensorProto, helper, numpy_helper, save

MEANINGS = [["baggage", "luggage", "suitcase"], ["refund", "money"], ["meal", "food"], ["sao", "paul", "##o"]]


def write_encoder(folder, meanings=MEANINGS):
    marks = ["[UNK]", "[CLS]", "[SEP]"]
    vocabulary = [*marks, *(word for words in meanings for word in words)]
    directions = np.repeat(np.eye(len(meanings) + 1), [len(marks), *map(len, meanings)], axis=0)
    directions[: len(marks)] *= 0.01
    graph = helper.make_graph(
        [helper.make_node("Gather", ["directions", "input_ids"], ["states"])],
        "tiny",
        [helper.make_tensor_value_info("input_ids", TensorProto.INT64, ["texts", "pieces"])],
        [helper.make_tensor_value_info("states", TensorProto.FLOAT, ["texts", "pieces", len(meanings) + 1])],
        [numpy_helper.from_array(directions.astype(np.float32), "directions")],
    )
    folder.mkdir(parents=True)
    save(
        helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8),
        folder / "model.onnx",
    )
    normalising = {"clean_text": True, "handle_chinese_chars": True, "strip_accents": None, "lowercase": True}
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {"type": "BertNormalizer", **normalising},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": {word: number for number, word in enumerate(vocabulary)},
        },
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    return folder
