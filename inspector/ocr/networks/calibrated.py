"""Rewrites a network whose ranges are known, so that its layers hand bytes to one another and not floats.

Each channel has a step of its own. The runtime's operators know only one step for a whole tensor, so the channels'
steps are folded into the weights of the convolutions on either side. Bytes lie channels last, as its kernels want.
"""

import math
import platform
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto

from inspector.ocr.networks.graph import RUNTIME, Graph, Operation

Floats = NDArray[np.floating[Any]]
Ranges = dict[str, Floats]  # for each tensor, three rows: the lowest, the highest and the mean of each channel

CONVOLUTIONS = "Conv", "FusedConv"
# An eighth bit halves the noise, but x86 processors without VNNI overflow on it.
LARGEST_WEIGHT = 127 if platform.machine().lower() in ("aarch64", "arm64") else 63
LARGEST_DEPTHWISE_WEIGHT = 127  # those kernels widen before they add
MIDDLE = 128
# Below this, GELU gives less than a thousandth.
GELU_START = -3.5
GELU_SPARE = 0.05  # of the measured range, at each end
# GELU is x times the share of the normal distribution below x.
NORMAL_POINTS = np.linspace(-6, 6, 1201)
NORMAL_SHARES = [(1 + math.erf(point / math.sqrt(2))) / 2 for point in NORMAL_POINTS]
# A channel that the specimens hardly woke gets this share of the usual range, since other print may wake it.
LEAST_RANGE = 0.25


class Coding(NamedTuple):
    """A byte stands for `steps * (byte - zero)`. Padding and sums need one zero for all the channels."""

    steps: Floats
    zero: int | Floats


def in_bytes(graph: Graph, ranges: Ranges) -> None:
    """Whatever has no range, or no operator for bytes, stays in floats."""
    rewriter = _Rewriter(graph, ranges)
    for operation in graph.operations:
        rewriter.add(operation)
    graph.operations = rewriter.operations


def whole_weights(weights: Floats, largest: int) -> tuple[NDArray[np.int8], Floats]:
    """Rounded, with the step of each row."""
    steps = np.maximum(np.abs(weights).reshape(len(weights), -1).max(axis=1), 1e-12) / largest
    return np.round(weights.T / steps).T.astype(np.int8), steps


class _Rewriter:
    def __init__(self, graph: Graph, ranges: Ranges) -> None:
        self.operations: list[Operation] = []
        self._graph, self._ranges = graph, ranges
        self._makers = {each.output: each for each in graph.operations}
        self._bytes: set[str] = set()
        self._floats = {graph.input}
        self._codings = {name: self._coding(name, np.maximum(-low, high)) for name, (low, high, _) in ranges.items()}
        self._one = graph.constant(1, np.float32)
        for each in graph.operations:
            if each.kind == "Gelu":
                self._codings[each.inputs[0]] = _before_gelu(*ranges[each.inputs[0]][:2])
            elif self._is_residual(each):
                self._share_steps([*each.inputs, each.output])

    def add(self, operation: Operation) -> None:
        kind, inputs, output = operation.kind, operation.inputs, operation.output
        if kind in CONVOLUTIONS and output in self._codings:
            self._convolve(operation)
        elif kind == "Gelu":
            self._look_up_gelu(inputs[0], output)
        elif self._is_residual(operation):
            terms = [name for term in inputs for name in (self._as_bytes(term), *self._scale_and_zero(term))]
            self._emit("QLinearAdd", [*terms, *self._scale_and_zero(output)], f"{output}.bytes", RUNTIME)
        elif kind == "MaxPool":
            self._codings[output] = self._codings[inputs[0]]
            self._emit("NhwcMaxPool", [self._as_bytes(inputs[0])], f"{output}.bytes", RUNTIME, **operation.attributes)
        elif kind == "Concat" and self._bytes.issuperset(inputs):
            parts = [self._codings[name] for name in inputs]
            self._codings[output] = Coding(np.concatenate([part.steps for part in parts]), parts[0].zero)
            self._emit("Concat", list(map(self._as_bytes, inputs)), f"{output}.bytes", axis=3)
        else:
            for name in inputs:
                self._provide_floats(name)
            self.operations.append(operation)
            self._floats.add(output)
            return
        self._bytes.add(output)

    def _coding(self, name: str, reach: Floats) -> Coding:
        reach = np.maximum(reach, LEAST_RANGE * np.median(reach))
        is_rectified = name in self._makers and self._makers[name].kind == "FusedConv"
        return Coding(reach / 255, 0) if is_rectified else Coding(reach / (MIDDLE - 1), MIDDLE)

    def _is_residual(self, operation: Operation) -> bool:
        branch = self._makers.get(operation.inputs[-1])
        if operation.kind != "Add" or not branch or branch.kind != "Conv":
            return False
        return self._makers[branch.inputs[0]].kind == "Gelu"

    def _share_steps(self, names: list[str]) -> None:
        """The terms of a sum, and the sum, may differ in step only by one factor for all the channels."""
        steps = [self._codings[name].steps for name in names]
        shared = np.max([each / np.median(each) for each in steps], axis=0)
        for name, own in zip(names, steps, strict=True):
            self._codings[name] = Coding(shared * np.median(own), MIDDLE)

    def _scale_and_zero(self, name: str) -> tuple[str, str]:
        steps, zero = self._codings[name]
        return self._graph.constant(steps.mean(), np.float32), self._graph.constant(zero, np.uint8)

    def _convolve(self, operation: Operation) -> None:
        """A ReLU costs nothing, since bytes end at zero."""
        source, constant = self._as_bytes(operation.inputs[0]), self._graph.constant
        given, wanted = self._codings[operation.inputs[0]], self._codings[operation.output]
        weights, *biases = (self._graph.constants[name] for name in operation.inputs[1:])
        attributes = {key: value for key, value in operation.attributes.items() if key != "activation"}
        is_depthwise = attributes.get("group", 1) > 1
        weights = weights * given.steps.reshape((-1, 1, 1, 1) if is_depthwise else (1, -1, 1, 1))
        whole, steps = whole_weights(weights, LARGEST_DEPTHWISE_WEIGHT if is_depthwise else LARGEST_WEIGHT)
        (zero_in, rest_in), (zero_out, rest_out) = _parted(given.zero), _parted(wanted.zero)
        bias = (sum(biases) + rest_out * wanted.steps) / steps - (whole.sum(axis=(2, 3)) * rest_in).sum(axis=1)
        # Rounding the weights moves each output's mean, which the bias moves back.
        usual = self._ranges[operation.inputs[0]][2] / given.steps
        lost = ((weights.T / steps).T - whole).sum(axis=(2, 3))
        bias += lost[:, 0] * usual if is_depthwise else lost @ usual
        inputs = [
            *(source, self._one, constant(zero_in, np.uint8)),
            *(constant(whole, np.int8), constant(steps / wanted.steps, np.float32), constant(0, np.int8)),
            *(self._one, constant(zero_out, np.uint8), constant(np.round(bias).clip(-(2**30), 2**30), np.int32)),
        ]
        self._emit("QLinearConv", inputs, f"{operation.output}.bytes", RUNTIME, channels_last=1, **attributes)

    def _look_up_gelu(self, source: str, output: str) -> None:
        """A byte has 256 values, so a table for each channel takes the place of the error function."""
        steps, zero = self._codings[source]
        values = steps * (np.arange(256)[:, None] - zero)
        results = values * np.interp(values, NORMAL_POINTS, NORMAL_SHARES)
        steps = np.ptp(results, axis=0) / 254
        zero = np.ceil(-results.min(axis=0) / steps)
        self._codings[output] = Coding(steps, zero)
        table = self._graph.constant(np.round(results / steps + zero), np.uint8)
        rows = self._emit("Flatten", [self._as_bytes(source)], f"{output}.rows", axis=3)
        places = self._emit("Cast", [rows], f"{output}.places", to=TensorProto.INT32)
        found = self._emit("GatherElements", [table, places], f"{output}.found", axis=0)
        shape = self._emit("Shape", [self._as_bytes(source)], f"{output}.shape")
        self._emit("Reshape", [found, shape], f"{output}.bytes")

    def _as_bytes(self, name: str) -> str:
        """The steps are applied apart, because QuantizeLinear is twenty times slower with one for each channel."""
        if name not in self._bytes:
            (steps, zero), constant = self._codings[name], self._graph.constant
            pixels = self._emit("Transpose", [name], f"{name}.pixels", perm=[0, 2, 3, 1])
            counts = self._emit("Mul", [pixels, constant(1 / steps, np.float32)], f"{name}.counts")
            self._emit("QuantizeLinear", [counts, self._one, constant(zero, np.uint8)], f"{name}.bytes")
            self._bytes.add(name)
        return f"{name}.bytes"

    def _provide_floats(self, name: str) -> None:
        if name in self._bytes and name not in self._floats:
            (steps, zero), constant = self._codings[name], self._graph.constant
            inputs = [f"{name}.bytes", self._one, constant(zero, np.uint8)]
            counts = self._emit("DequantizeLinear", inputs, f"{name}.counts")
            pixels = self._emit("Mul", [counts, constant(steps, np.float32)], f"{name}.pixels")
            self._emit("Transpose", [pixels], name, perm=[0, 3, 1, 2])
            self._floats.add(name)

    def _emit(self, kind: str, inputs: list[str], output: str, domain: str = "", **attributes: Any) -> str:
        self.operations.append(Operation(kind, inputs, output, attributes, domain))
        return output


def _before_gelu(low: Floats, high: Floats) -> Coding:
    spare = GELU_SPARE * (high - low)
    low, high = np.clip(low - spare, GELU_START, -0.1), np.maximum(high + spare, 0.1)
    steps = (high - low) / 255
    return Coding(steps, -low / steps)


def _parted(zero: int | Floats) -> tuple[int, int | Floats]:
    """What the operator can be told of a zero, and what must go into its bias."""
    return (zero, 0) if isinstance(zero, int) else (0, zero)
