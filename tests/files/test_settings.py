import pytest

from inspector import InspectorError, load_settings

TEXT = '# 阈值设置\n[thresholds]\nlow_ppi = 200\n\n[rules]\nignore = ["metadata-missing"]\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_settings_read_the_same_however_they_were_saved(tmp_path, encoding, line_end):
    (file := tmp_path / "inspector.toml").write_bytes(TEXT.replace("\n", line_end).encode(encoding))
    settings = load_settings(file)
    assert (settings.thresholds.low_ppi, settings.rules.ignore) == (200, ("metadata-missing",))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[limits]\npagez = 3", "pagez"),
        ("[limits]\npages = 0", "limits.pages"),
        ("[limits", "table"),
        ('[names]\nid_pattern = "("', "id_pattern"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, cause):
    (file := tmp_path / "inspector.toml").write_text(text)
    with pytest.raises(InspectorError, match=cause):
        load_settings(file)
