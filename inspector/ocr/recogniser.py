"""The network that reads one line of text."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from inspector.model.errors import InspectorError
from inspector.model.messages import Message
from inspector.ocr.models import load_model

Grey = NDArray[np.uint8]  # rows of pixels: 0 is ink and 255 is paper

STRIP_HEIGHT = 48
STEP_WIDTH = 8  # the network answers once for each 8 columns


class Recogniser:
    def __init__(self, models: str, quick: bool) -> None:
        self._session = load_model("rec", models, quick)
        listed = self._session.get_modelmeta().custom_metadata_map.get("character")
        if not listed:
            raise InspectorError(
                Message.of(
                    "ocr-model-without-characters",
                    "the recognition model lists no characters; use one of RapidOCR's own ONNX files",
                )
            )
        self.characters: list[str] = ["", *listed.removesuffix("\n").split("\n"), " "]  # the first is CTC's blank

    def probabilities(self, strip: Grey) -> NDArray[np.float32]:
        """A row for each step and a column for each of `characters`. The cost grows with the strip's width."""
        planes = np.empty((1, 3, *strip.shape), np.float32)
        planes[:] = strip / np.float32(127.5) - 1
        result: NDArray[np.float32] = self._session.run(None, {"x": planes})[0][0]
        return result


@cache
def load_recogniser(models: str = "", quick: bool = False) -> Recogniser:
    """`models` is `OcrSettings.models`. A `quick` recogniser takes half the time, and is a little less exact."""
    return Recogniser(models, quick)
