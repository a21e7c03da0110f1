"""Finds and loads RapidOCR's models. Its package only carries them: importing it costs more than reading a line."""

import os
import platform
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal

from inspector import __version__
from inspector.files.folders import cache_folder
from inspector.files.writing import write_whole
from inspector.model.errors import InspectorError
from inspector.model.messages import Message
from inspector.model.source import display_name

Role = Literal["det", "rec"]

# By name, because RapidOCR saves the models that other programs download in the same folder.
BUNDLED = {"det": "PP-OCRv6_det_small.onnx", "rec": "PP-OCRv6_rec_small.onnx"}
# What the quick copy of a bundled model calls the height of its input.
ANY_HEIGHT = "any height"


def model_path(role: Role, folder: str = "") -> Path:
    """The detector or the recogniser, in the user's folder or else the one that comes with RapidOCR."""
    place, name = (Path(folder).expanduser(), f"*{role}*.onnx") if folder else (_bundled_folder(), BUNDLED[role])
    if found := sorted(place.glob(name)):
        return found[-1]
    if folder:
        remedy = Message.of("correct-ocr-models", "correct ocr.models in inspector.toml")
    else:
        remedy = Message.of("reinstall-rapidocr", "run: pip install --force-reinstall rapidocr")
    raise InspectorError(
        Message.of(
            "ocr-model-missing",
            "there is no OCR model named {name} in {folder}; {remedy}",
            name=name,
            folder=display_name(place),
            remedy=remedy,
        )
    )


@cache
def load_model(role: Role, folder: str = "", quick: bool = False) -> Any:
    """An ONNX session. A `quick` one is a little less exact."""
    path = model_path(role, folder)
    try:
        # The detector would keep hundreds of megabytes.
        return open_session(_quantised(path) if quick else path, keeps_memory=role == "rec")
    except Exception:  # the runtime's errors share no narrower base
        raise InspectorError(
            Message.of("ocr-model-broken", "{path} is not an ONNX model that can be loaded", path=display_name(path))
        ) from None


def open_session(model: Path | bytes, keeps_memory: bool = False) -> Any:
    """On one thread, since the workers are the parallelism."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    options.enable_mem_pattern = False  # it plans memory for each input shape, and ours never repeat
    options.enable_cpu_mem_arena = keeps_memory
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _quantised(path: Path) -> bytes:
    """Kept on disk where that is possible, because making it takes ten times as long as loading it."""
    status = path.stat()
    name = f"{path.stem}-{status.st_size}-{status.st_mtime_ns}-{__version__}-{platform.machine()}.onnx"
    with suppress(OSError):
        return (cache_folder() / "models" / name).read_bytes()
    from inspector.ocr.networks.rewrite import quick_copy

    model = quick_copy(path)
    with suppress(OSError, InspectorError):
        write_whole(cache_folder() / "models" / name, model)
    return model


def _bundled_folder() -> Path:
    package = find_spec("rapidocr")
    if package is None or package.origin is None:
        raise InspectorError(Message.of("rapidocr-missing", "RapidOCR is not installed; run: pip install rapidocr"))
    return Path(package.origin).with_name("models")
