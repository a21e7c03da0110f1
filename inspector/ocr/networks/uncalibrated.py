"""Rewrites any network so that its pointwise convolutions multiply bytes, whose range it finds as it runs."""

import numpy as np
import onnx
from onnx import helper, numpy_helper

from inspector.ocr.networks.calibrated import LARGEST_WEIGHT, whole_weights
from inspector.ocr.networks.graph import RUNTIME

# With fewer channels, rearranging the data costs more than bytes save.
LEAST_CHANNELS = 96


def quantised(model: onnx.ModelProto) -> bytes:
    graph = model.graph
    constants = {each.name: each for each in graph.initializer}
    nodes, added = [], []
    for node in graph.node:
        if _is_wide_pointwise(node, constants):
            weights, *bias = (constants[name] for name in node.input[1:])
            replacement, new_constants = _in_bytes(node, weights, bias[0].name if bias else "")
            nodes += replacement
            added += new_constants
        else:
            nodes.append(node)
    used = {name for node in nodes for name in node.input}
    kept = [each for each in graph.initializer if each.name in used]
    model.graph.CopyFrom(helper.make_graph(nodes, graph.name, graph.input, graph.output, kept + added))
    model.opset_import.append(helper.make_opsetid(RUNTIME, 1))
    return bytes(model.SerializeToString())


def _is_wide_pointwise(node: onnx.NodeProto, constants: dict[str, onnx.TensorProto]) -> bool:
    if node.op_type != "Conv" or not all(name in constants for name in node.input[1:]):
        return False
    given = {each.name: helper.get_attribute_value(each) for each in node.attribute}
    is_plain = given.get("group", 1) == 1 and set(given.get("strides", [1])) == {1} and not any(given.get("pads", []))
    outputs, inputs, *kernel = constants[node.input[1]].dims
    return is_plain and kernel == [1, 1] and min(inputs, outputs) >= LEAST_CHANNELS


def _in_bytes(
    node: onnx.NodeProto, weights: onnx.TensorProto, bias: str
) -> tuple[list[onnx.NodeProto], list[onnx.TensorProto]]:
    rounded, steps = whole_weights(numpy_helper.to_array(weights)[:, :, 0, 0], LARGEST_WEIGHT)
    before, whole, step, after = (f"{node.output[0]}.{part}" for part in ("before", "whole", "step", "after"))
    nodes = [
        helper.make_node("Transpose", [node.input[0]], [before], perm=[0, 2, 3, 1]),
        helper.make_node("DynamicQuantizeMatMul", [before, whole, step, "", bias], [after], domain=RUNTIME),
        helper.make_node("Transpose", [after], node.output, perm=[0, 3, 1, 2]),
    ]
    return nodes, [numpy_helper.from_array(rounded.T, whole), numpy_helper.from_array(steps.astype(np.float32), step)]
