"""Makes the quick copy of a network."""

import hashlib
from pathlib import Path

import numpy as np
import onnx

from inspector.ocr.networks.calibrated import LARGEST_WEIGHT, Ranges, in_bytes, whole_weights
from inspector.ocr.networks.graph import RUNTIME, Graph, Operation
from inspector.ocr.networks.uncalibrated import quantised

# The recogniser's last matrix has a column for each of some 18,000 characters. Its others are too small to matter.
LEAST_COLUMNS = 1000


def quick_copy(path: Path) -> bytes:
    """A model that was not measured, such as the user's own, gains less."""
    model = onnx.load(path, load_external_data=False)
    if not (measured := _ranges_path(path)).exists():
        return quantised(model)
    rows = map(str.split, measured.read_text(encoding="ascii").splitlines())
    graph = adapted_graph(model)
    in_bytes(graph, {name: np.array(values, float).reshape(3, -1) for name, *values in rows})
    graph.operations = [_classifier_in_bytes(graph, each) for each in graph.operations]
    return graph.serialised()


def adapted_graph(model: onnx.ModelProto) -> Graph:
    """For grey pictures of any height. The original recogniser averages just the three rows that are left of 48."""
    graph = Graph(model)
    _take_one_plane(graph)
    for pool in [each for each in graph.operations if each.kind == "AveragePool"]:
        rows = Operation("ReduceMean", pool.inputs, f"{pool.output}.rows", {"axes": [2]})
        pool.inputs = [rows.output]
        for key in "kernel_shape", "strides":
            pool.attributes[key][0] = 1
        graph.operations.insert(graph.operations.index(pool), rows)
    return graph


def write_ranges(path: Path, ranges: Ranges) -> None:
    """A line for each tensor: its name, and then its three rows."""
    lines = [" ".join([name, *(f"{each:.3g}" for each in rows.flat)]) + "\n" for name, rows in ranges.items()]
    _ranges_path(path).write_text("".join(lines), encoding="ascii")


def _take_one_plane(graph: Graph) -> None:
    """The three planes of a grey picture are the same."""
    first = graph.operations[0]
    weights = graph.constants[first.inputs[1]].sum(axis=1, keepdims=True)
    plane = Operation("Gather", [graph.input, graph.constant([0], np.int64)], "grey", {"axis": 1})
    first.inputs[:2] = plane.output, graph.constant(weights, np.float32)
    graph.operations.insert(0, plane)


def _ranges_path(path: Path) -> Path:
    """Ranges hold only for the very weights that were measured."""
    return Path(__file__).with_name(f"{path.stem}-{hashlib.sha256(path.read_bytes()).hexdigest()[:12]}.txt")


def _classifier_in_bytes(graph: Graph, operation: Operation) -> Operation:
    matrix = graph.constants.get(operation.inputs[1]) if operation.kind == "MatMul" else None
    if matrix is None or matrix.shape[1] < LEAST_COLUMNS:
        return operation
    whole, steps = whole_weights(matrix.T, LARGEST_WEIGHT)
    inputs = [operation.inputs[0], graph.constant(whole.T, np.int8), graph.constant(steps, np.float32)]
    return Operation("DynamicQuantizeMatMul", inputs, operation.output, domain=RUNTIME)
