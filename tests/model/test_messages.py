import pickle

import msgspec

from inspector import Message
from inspector.model.errors import LimitError


def test_a_stored_message_can_be_worded_in_another_language():
    inner = Message.of("ocr-off", "OCR is switched off")
    message = Message.of("unread", "page {page:,} of {name}: {why}", page=1200, name="{x}", why=[inner, inner])
    stored = msgspec.json.decode(msgspec.json.encode(message), type=Message)
    assert str(stored) == "page 1,200 of {x}: OCR is switched off; OCR is switched off"
    chinese = {"unread": "第 {page} 页：{why}", "ocr-off": "未启用 OCR"}
    assert stored.worded(lambda each: chinese[each.code]) == "第 1200 页：未启用 OCR; 未启用 OCR"


def test_an_error_keeps_its_code_between_processes():
    error = pickle.loads(pickle.dumps(LimitError("too big", "file_mb")))
    assert error.message.code == "past-limit"
    assert str(error) == "too big; raise limits.file_mb in inspector.toml to read it"
