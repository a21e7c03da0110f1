import numpy as np
import onnx
import pytest

from inspector.ocr import models
from inspector.ocr.ink import grey_of
from inspector.ocr.networks import calibrated, rewrite
from inspector.ocr.recogniser import Recogniser, as_planes, load_recogniser
from inspector.pdf.render import render
from tests.making import prose
from tests.scans import printed


@pytest.fixture(scope="module")
def line():
    return grey_of(render(printed(prose(0, 1)).parent, 1, 216, clip=(36, 48, 300, 64)))


def answer(model, image):
    return models.open_session(model).run(None, {"x": as_planes(image)})[0][0]


def test_adapting_the_graph_changes_no_answer(line):
    adapted = rewrite.adapted_graph(onnx.load(models.model_path("rec"))).serialised()
    assert np.allclose(answer(adapted, line), load_recogniser().probabilities(line), atol=0.005)


@pytest.mark.parametrize("largest_weight", [63, 127], ids=["as on x86", "as on Arm"])
def test_both_networks_in_bytes_agree_with_the_originals(monkeypatch, line, largest_weight):
    for module in calibrated, rewrite:
        monkeypatch.setattr(module, "LARGEST_WEIGHT", largest_weight)
    path = models.model_path("rec")
    assert np.mean(answer(rewrite.quick_copy(path), line).argmax(1) == answer(path, line).argmax(1)) > 0.95
    path, page = models.model_path("det"), grey_of(render(printed(prose(0, 3)).parent, 1, 72, clip=(0, 0, 416, 128)))
    quick, exact = answer(rewrite.quick_copy(path), page) > 0.3, answer(path, page) > 0.3
    assert (quick & exact).sum() > 0.8 * (quick | exact).sum() > 0  # a core is five pixels thick


def test_the_bundled_recogniser_can_skim():
    assert load_recogniser("", quick=True).can_skim


def test_a_model_with_other_weights_does_not_borrow_the_bundled_ranges(tmp_path, monkeypatch, line):
    monkeypatch.setattr(models, "cache_folder", lambda: tmp_path / "cache")
    other = onnx.load(models.model_path("rec"))
    other.doc_string = "retrained"
    onnx.save(other, tmp_path / models.model_path("rec").name)
    quick = Recogniser(str(tmp_path), quick=True)
    assert not quick.can_skim
    assert np.mean(quick.probabilities(line).argmax(1) == load_recogniser().probabilities(line).argmax(1)) > 0.9


def test_the_cached_copy_answers_exactly_as_a_new_one(tmp_path, monkeypatch, line):
    monkeypatch.setattr(models, "cache_folder", lambda: tmp_path)
    made, loaded = (models._quantised(models.model_path("rec")) for _ in range(2))
    assert list(tmp_path.glob("models/*.onnx"))
    assert made == loaded == rewrite.quick_copy(models.model_path("rec"))
