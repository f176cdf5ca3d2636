"""The mean of a network and the one that it was tuned from keeps most of what either has learnt."""

import json
from pathlib import Path

import onnx
from onnx import numpy_helper


def average(tuned: Path, start: Path, result: Path) -> None:
    model = onnx.load(tuned)
    for ours, theirs in zip(_weights(model), _weights(onnx.load(start)), strict=True):
        mean = (numpy_helper.to_array(ours) + numpy_helper.to_array(theirs)) / 2
        ours.CopyFrom(numpy_helper.from_array(mean, ours.name))
    onnx.save(model, result)


def average_weights(tuned: Path, start: Path) -> None:
    """The same for the weights of the evidence, in place."""
    pairs = zip(*(json.loads(path.read_bytes()) for path in (tuned, start)), strict=True)
    tuned.write_text(json.dumps([round((ours + theirs) / 2, 3) for ours, theirs in pairs]) + "\n")


def _weights(model: onnx.ModelProto) -> list[onnx.TensorProto]:
    stored = {tensor.name: tensor for tensor in model.graph.initializer}
    return [stored[name] for node in model.graph.node if node.op_type == "Conv" for name in node.input[1:]]
