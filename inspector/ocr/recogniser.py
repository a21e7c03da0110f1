"""The network that reads one line of text."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from inspector.model.errors import InspectorError
from inspector.model.messages import Message
from inspector.ocr.models import ANY_HEIGHT, load_model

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
        self.can_skim = self._session.get_inputs()[0].shape[2] == ANY_HEIGHT  # that is, read a lower strip

    def probabilities(self, strip: Grey) -> NDArray[np.float32]:
        """A row for each step and a column for each of `characters`. The cost grows with the strip's width."""
        result: NDArray[np.float32] = self._session.run(None, {"x": as_planes(strip)})[0][0]
        return result


def as_planes(image: Grey) -> NDArray[np.float32]:
    """A picture as both networks take it."""
    return np.repeat(image[None, None] / np.float32(127.5) - 1, 3, axis=1)


@cache
def load_recogniser(models: str = "", quick: bool = False) -> Recogniser:
    """`models` is `OcrSettings.models`. A `quick` one takes a third of the time, and is a little less exact."""
    return Recogniser(models, quick)
