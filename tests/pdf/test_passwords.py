import pikepdf
import pytest

import inspector
from inspector.model.errors import LockedError
from tests.making import book, save


# The UTF-8 of 中 has a byte that stands for no character in PDFDocEncoding.
@pytest.mark.parametrize(
    ("password", "encoding"),
    [("密码", "utf-8"), ("密码", "gbk"), ("中文", "utf-8"), ("密碼", "big5"), ("пароль", "cp1251")],
)
def test_a_password_beyond_latin_opens_aes_128(tmp_path, password, encoding):
    plain, locked, data = save(book(1), tmp_path / "open.pdf"), tmp_path / "locked.pdf", password.encode(encoding).hex()
    encrypt = ["--password-mode=hex-bytes", "--encrypt", data, data, "128", "--use-aes=y", "--"]
    pikepdf.Job(["qpdf", str(plain), *encrypt, str(locked)]).run()
    words = [block.text for block in inspector.extract(plain).blocks]
    for method in "auto", "pdfminer":
        assert [block.text for block in inspector.extract(locked, password=password, method=method).blocks] == words
    structure = inspector.check(locked, password=password).facts.structure
    assert structure.needs_password and "AES" in structure.encryption and not structure.xref_faults
    with pytest.raises(LockedError, match="wrong"):
        inspector.extract(locked, password="错误")
