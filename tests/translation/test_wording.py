import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from inspector import Finding, Message, Severity
from inspector.cli.wrapping import wrapped
from inspector.formats.writers.evidence import evidence_in_words
from inspector.model.errors import LimitError
from inspector.translation import about, advice_of, language, message_of, tr, tr_count, worded
from inspector.translation.recognise import recognised


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "zh"),
        ({"LANG": "zh_TW.Big5"}, "zh"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LC_MESSAGES": "zh_SG"}, "zh"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "fr:zh_CN:en"}, "zh"),
        ({"LANG": "zh_CN.UTF-8", "LANGUAGE": "en:zh_CN"}, "en"),
        ({"LC_ALL": "C.UTF-8", "LANGUAGE": "zh_CN"}, "en"),
        ({"LC_ALL": "C", "INSPECTOR_LANG": "ZH-Hans"}, "zh"),
        ({"LANG": "zh_CN.UTF-8", "INSPECTOR_LANG": "en"}, "en"),
        ({"LANG": "zh_CN.UTF-8", "INSPECTOR_LANG": ""}, "zh"),
        ({"LANG": "zh_CN.UTF-8", "INSPECTOR_LANG": "../zh"}, "en"),
    ],
)
def test_the_choice_of_language(monkeypatch, variables, expected):
    for name in "INSPECTOR_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        monkeypatch.setenv(name, variables.get(name, ""))
    assert language.__wrapped__() == expected


def test_english_has_plurals_and_chinese_none(request):
    assert [tr_count("{count} book", "{count} books", count) for count in (1, 2)] == ["1 book", "2 books"]
    request.getfixturevalue("in_chinese")
    assert [tr_count("{count} book", "{count} books", count) for count in (1, 2)] == ["1 本书", "2 本书"]


def test_a_stored_finding_is_worded_for_its_reader_and_stays_english(in_chinese):
    finding = Finding.of(Message.of("font-not-embedded", "{font} is not embedded", font="{Song}"))
    stored = msgspec.json.decode(msgspec.json.encode(finding), type=Finding)
    assert message_of(stored) == "字体 {Song} 未嵌入"
    assert stored.message == str(stored.wording) == "{Song} is not embedded"


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("2 of 1,200 pages are scanned with no text layer", "1,200 页中有 2 页是没有文本层的扫描页"),
        ("6 of 15 pages are partly a picture of text", "15 页中有 6 页是部分文字为图片的页面"),
        ("replaced, and left out: raw/a.pdf", "已被替换，未导出：raw/a.pdf"),
        ("cannot be read: Permission denied", "无法读取：权限不足"),
        ("in/it needs a password: the file is empty", "in/it needs a password：文件是空的"),
        ("it states no version; it is not tagged", "未注明 PDF 版本；未加结构标签"),
        ("the title is a leftover: “it is not tagged”", "题名是制作时的残留：“it is not tagged”"),
        ("no such file or folder: damaged", "找不到文件或文件夹：damaged"),
        ("a rule pack's own {words}, and more", "a rule pack's own {words}, and more"),
    ],
)
def test_a_sentence_that_was_stored_in_english_is_recognised(in_chinese, english, chinese):
    assert worded(english) == chinese


PIECES = ["cannot be read", ": ", "; ", ", ", "it is not tagged", " is not embedded", "{", "}", "3", " pages", "\n"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=8).map("".join))
def test_recognising_a_sentence_loses_nothing_of_it(sentence):
    message = recognised(sentence, "zh")
    assert message is None or str(message) == sentence


def test_advice_that_was_stored_in_other_words_gives_way_to_the_rules_own(in_chinese):
    assert advice_of(Finding("", rule="file-truncated", advice="Fetch it anew.")) == "请重新下载或复制。"
    assert advice_of(Finding("", rule="somebodys-rule", advice="Fetch it anew.")) == "Fetch it anew."


def test_errors_and_codes_are_worded(in_chinese):
    error = LimitError(Message.of("too-many-pages", "it has {pages:,} pages", pages=60_000), "pages")
    assert about("a.pdf", error) == "a.pdf：文件有 60,000 页；如需读取，请调高 inspector.toml 中的 limits.pages"
    assert worded(OSError(28, "No space left on device")) == "磁盘空间不足（错误码 28）"
    assert worded(Severity.INFO) == "提示"


def test_a_users_words_are_not_taken_for_ours(in_chinese):
    assert tr("wrote {file}", file="it has no text") == "已写入 it has no text"
    finding = Finding("", evidence={"names": ["damaged"], "faults": ["it is not tagged"], "{odd}": True})
    assert list(evidence_in_words(finding)) == [("名称", "damaged"), ("问题", "未加结构标签"), ("{odd}", "是")]


@pytest.mark.parametrize(("format", "expected"), [("docx", "此 docx 文件"), ("text", "此文本文件")])
def test_a_space_stands_beside_latin_letters_only(in_chinese, format, expected):
    message = Message.of("format-usable", "the text of this {format} file can be used as it is", format=format)
    assert worded(message).startswith(expected)


@given(st.lists(st.sampled_from(["档", "案，", "（卷）", "word ", "--id ", "件。"])).map("".join), st.integers(12, 40))
def test_wrapped_lines_fit_and_never_begin_with_a_stop(text, width):
    lines = wrapped(text, width)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(cell_len(line) <= width and not line.startswith(("，", "。", "）")) for line in lines)
    assert not any(line.endswith("（") for line in lines)
