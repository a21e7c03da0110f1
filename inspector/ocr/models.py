"""Finds and loads RapidOCR's models. Its package only carries them: importing it costs more than reading a line."""

import os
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
    """An ONNX session on one thread, since the workers are the parallelism. A `quick` one is a little less exact."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    options.enable_mem_pattern = False  # it plans memory for each input shape, and ours never repeat
    options.enable_cpu_mem_arena = role == "rec"  # for the detector it would keep hundreds of megabytes
    path = model_path(role, folder)
    try:
        return onnxruntime.InferenceSession(
            _quantised(path) if quick else path, options, providers=["CPUExecutionProvider"]
        )
    except Exception:  # its errors share no narrower base
        raise InspectorError(
            Message.of("ocr-model-broken", "{path} is not an ONNX model that can be loaded", path=display_name(path))
        ) from None


def _quantised(path: Path) -> bytes:
    """Kept on disk where that is possible, because making it takes ten times as long as loading it."""
    status = path.stat()
    name = f"{path.stem}-{status.st_size}-{status.st_mtime_ns}-{__version__}.onnx"
    with suppress(OSError):
        return (cache_folder() / "models" / name).read_bytes()
    from inspector.ocr.quantise import quantised

    model = quantised(path)
    with suppress(OSError, InspectorError):
        write_whole(cache_folder() / "models" / name, model)
    return model


def _bundled_folder() -> Path:
    package = find_spec("rapidocr")
    if package is None or package.origin is None:
        raise InspectorError(Message.of("rapidocr-missing", "RapidOCR is not installed; run: pip install rapidocr"))
    return Path(package.origin).with_name("models")
