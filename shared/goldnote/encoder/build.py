"""Lay out a BERT-family encoder as an int8 ONNX graph.

onnxruntime's own dynamic quantisation takes one scale from the whole batch, which makes a
sentence's vectors depend on its neighbours. Here each token has a scale of its own.
"""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

from goldnote.errors import Invalid

FAMILIES = ("bert", "roberta", "xlm-roberta", "camembert", "distilbert")
_AS_BERT = {
    r"^(bert|roberta|distilbert)\.": "",
    r"^transformer\.": "encoder.",
    r"q_lin": "self.query",
    r"k_lin": "self.key",
    r"v_lin": "self.value",
    r"out_lin": "output.dense",
    r"sa_layer_norm": "attention.output.LayerNorm",
    r"ffn\.lin1": "intermediate.dense",
    r"ffn\.lin2": "output.dense",
    r"output_layer_norm": "output.LayerNorm",
    r"\.gamma$": ".weight",
    r"\.beta$": ".bias",
}
# Without VNNI, x86 sums pairs of products in 16 bits, which 8-bit weights would overflow.
_WEIGHT_RANGE = 63


def build(
    config: Mapping[str, Any], weights: Mapping[str, Any], layers: int | None
) -> tuple[bytes, dict[str, Any]]:
    """The graph, from `ids` [texts, pieces] to `vectors`, and what a caller must know of it."""
    family = config.get("model_type")
    if family not in FAMILIES or config.get("hidden_act", config.get("activation")) != "gelu":
        raise Invalid(f"An encoder must be one of {', '.join(FAMILIES)}; this one is {family}.")
    depth = config.get("num_hidden_layers") or config["n_layers"]
    depth = min(depth, layers or depth)
    heads = config.get("num_attention_heads") or config["n_heads"]
    graph = _Graph(weights, config.get("layer_norm_eps", 1e-12))

    table = graph.weights["embeddings.word_embeddings.weight"]
    positions = graph.weights["embeddings.position_embeddings.weight"]
    if not family.endswith("bert") or family == "camembert":
        positions = positions[config["pad_token_id"] + 1 :]
    if (kinds := graph.weights.get("embeddings.token_type_embeddings.weight")) is not None:
        positions = positions + kinds[0]
    x = graph.norm(graph.embed(table, positions), "embeddings.LayerNorm")
    for layer in range(depth):
        x = graph.layer(x, f"encoder.layer.{layer}.", heads)
    graph.nodes[-1].output[0] = "vectors"

    width = table.shape[1]
    inputs = [helper.make_tensor_value_info("ids", TensorProto.INT64, ["texts", "pieces"])]
    outputs = [
        helper.make_tensor_value_info("vectors", TensorProto.FLOAT, ["texts", "pieces", width])
    ]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)],
        ir_version=8,
    )
    return model.SerializeToString(), {"width": width, "layers": depth, "pieces": len(positions)}


class _Graph:
    def __init__(self, weights: Mapping[str, Any], epsilon: float) -> None:
        self.weights: dict[str, NDArray[Any]] = {}
        for name, value in weights.items():
            for pattern, replacement in _AS_BERT.items():
                name = re.sub(pattern, replacement, name)
            self.weights[name] = np.asarray(value, np.float32)
        self.epsilon = epsilon
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _constant(self, value: Any) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(value), f"c{len(self.constants)}"))
        return self.constants[-1].name

    def embed(self, table: NDArray[Any], positions: NDArray[Any]) -> str:
        rows, scales = _quantise(table, 127)
        x = self.op("Cast", self.op("Gather", rows, "ids"), to=TensorProto.FLOAT)
        x = self.op("Mul", x, self.op("Gather", scales, "ids"))
        length = self.op("Shape", "ids", start=1)
        return self.op("Add", x, self.op("Slice", positions, np.array([0]), length))

    def layer(self, x: str, name: str, heads: int) -> str:
        rounded = self.round(x)
        parts = [
            self.dense(rounded, f"{name}attention.self.{part}")
            for part in ("query", "key", "value")
        ]
        mixed = self.op("MultiHeadAttention", *parts, domain="com.microsoft", num_heads=heads)
        mixed = self.dense(self.round(mixed), f"{name}attention.output.dense")
        x = self.norm(self.op("Add", x, mixed), f"{name}attention.output.LayerNorm")
        wide = self.dense(self.round(x), f"{name}intermediate.dense")
        wide = self.op("Gelu", wide, domain="com.microsoft")
        narrow = self.dense(self.round(wide), f"{name}output.dense")
        return self.norm(self.op("Add", x, narrow), f"{name}output.LayerNorm")

    def round(self, x: str) -> tuple[str, str]:
        peak = self.op("ReduceMax", self.op("Abs", x), axes=[-1])
        scale = self.op("Add", self.op("Mul", peak, np.float32(1 / 127)), np.float32(1e-12))
        scaled = self.op("Mul", x, self.op("Reciprocal", scale))
        return self.op("QuantizeLinear", scaled, np.float32(1), np.uint8(128)), scale

    def dense(self, rounded: tuple[str, str], name: str) -> str:
        rows, scales = _quantise(self.weights[f"{name}.weight"], _WEIGHT_RANGE)
        inputs = (rounded[0], rows.T.copy(), np.float32(1), scales[:, 0], np.uint8(128))
        product = self.op("MatMulIntegerToFloat", *inputs, domain="com.microsoft")
        return self.op("Add", self.op("Mul", product, rounded[1]), self.weights[f"{name}.bias"])

    def norm(self, x: str, name: str) -> str:
        gain, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return self.op("LayerNormalization", x, gain, bias, epsilon=self.epsilon)


def _quantise(matrix: NDArray[Any], limit: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    scales = (np.abs(matrix).max(axis=1, keepdims=True) / limit + 1e-12).astype(np.float32)
    return np.rint(matrix / scales).astype(np.int8), scales
