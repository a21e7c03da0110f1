import pytest

from inspector.model.errors import InspectorError
from inspector.ocr import models


@pytest.mark.parametrize("role", ["det", "rec"])
def test_a_model_that_another_program_downloaded_never_replaces_ours(tmp_path, monkeypatch, role):
    ours = tmp_path / models.model_path(role).name
    monkeypatch.setattr(models, "_bundled_folder", lambda: tmp_path)
    for name in f"PP-OCRv6_{role}_tiny.onnx", f"korean_PP-OCRv5_{role}_mobile.onnx":
        (tmp_path / name).touch()
    with pytest.raises(InspectorError, match=f"{ours.name}.*pip install"):
        models.model_path(role)
    ours.touch()
    assert models.model_path(role) == ours


def test_a_folder_of_the_users_own_may_name_its_models_freely(tmp_path):
    (tmp_path / "korean_rec.onnx").touch()
    assert models.model_path("rec", str(tmp_path)) == tmp_path / "korean_rec.onnx"
    with pytest.raises(InspectorError, match=r"\*det\*\.onnx.*ocr\.models"):
        models.model_path("det", str(tmp_path))
