"""A network as a plain list of operations, which is easier to rewrite than ONNX's own messages."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from inspector.ocr.models import ANY_HEIGHT

RUNTIME = "com.microsoft"  # the domain of onnxruntime's own operators
GELU_STEPS = ["Div", "Erf", "Add", "Mul", "Mul"]


@dataclass
class Operation:
    kind: str
    inputs: list[str]
    output: str
    attributes: dict[str, Any] = field(default_factory=dict)
    domain: str = ""


class Graph:
    """Each convolution has its bias and any ReLU within it, and each GELU is one operation."""

    def __init__(self, model: onnx.ModelProto) -> None:
        self._model = model
        self.input, self.output = model.graph.input[0].name, model.graph.output[0].name
        self.constants: dict[str, NDArray[Any]] = {
            each.name: numpy_helper.to_array(each) for each in model.graph.initializer
        }
        self.operations = self._with_fused_convolutions(_with_whole_gelus(_without_copies(model.graph)))

    def constant(self, value: Any, dtype: type[np.generic]) -> str:
        """Adds one, and gives its name."""
        name = f"constant.{len(self.constants)}"
        self.constants[name] = np.asarray(value, dtype)
        return name

    def serialised(self, outputs: list[str] | None = None) -> bytes:
        """As ONNX, for pictures of any size."""
        nodes = [
            helper.make_node(each.kind, each.inputs, [each.output], domain=each.domain, **each.attributes)
            for each in self.operations
        ]
        used = {name for each in self.operations for name in each.inputs}
        graph = helper.make_graph(
            nodes,
            self._model.graph.name,
            [helper.make_tensor_value_info(self.input, onnx.TensorProto.FLOAT, [1, 3, ANY_HEIGHT, "width"])],
            [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in outputs or [self.output]],
            [numpy_helper.from_array(value, name) for name, value in self.constants.items() if name in used],
        )
        opsets = [*self._model.opset_import, helper.make_opsetid(RUNTIME, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=self._model.ir_version)
        model.metadata_props.extend(self._model.metadata_props)
        return bytes(model.SerializeToString())

    def _with_fused_convolutions(self, operations: list[Operation]) -> list[Operation]:
        uses = Counter(name for each in operations for name in each.inputs)
        fused: list[Operation] = []
        for each in operations:
            last = fused[-1] if fused else each
            is_next = last.kind == "Conv" and each.inputs[0] == last.output and uses[last.output] == 1
            if is_next and each.kind == "Add" and each.inputs[1] in self.constants and len(last.inputs) == 2:
                last.inputs.append(self.constant(self.constants[each.inputs[1]].ravel(), np.float32))
                last.output = each.output
            elif is_next and each.kind == "Relu":
                last.kind, last.domain, last.output = "FusedConv", RUNTIME, each.output
                last.attributes["activation"] = "Relu"
            else:
                fused.append(each)
        return fused


def _without_copies(graph: onnx.GraphProto) -> list[Operation]:
    originals: dict[str, str] = {}
    operations = []
    for node in graph.node:
        inputs, (output,) = [originals.get(name, name) for name in node.input], node.output
        if node.op_type == "Identity":
            originals[output] = inputs[0]
        else:
            attributes = {each.name: helper.get_attribute_value(each) for each in node.attribute}
            operations.append(Operation(node.op_type, inputs, output, attributes))
    return operations


def _with_whole_gelus(operations: list[Operation]) -> list[Operation]:
    whole: list[Operation] = []
    for each in operations:
        whole.append(each)
        if [step.kind for step in whole[-len(GELU_STEPS) :]] == GELU_STEPS:
            source = whole[-len(GELU_STEPS)].inputs[0]
            whole[-len(GELU_STEPS) :] = [Operation("Gelu", [source], each.output, domain=RUNTIME)]
    return whole
