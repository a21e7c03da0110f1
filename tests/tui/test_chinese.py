import json
import os
import re
import subprocess
import sys
from pathlib import Path

from inspector.diagnosis.rules import installed_rules

# Keys, codes, formats, default names, and what the tour's PDF says of itself.
LATIN = """
enter esc tab space ctrl shift pgup pgdn skip partial ocr garbled locked corrupt archive inspector
pdf docx epub html markdown json csv zip xyz xmp info doi isbn bibtex ris csl pdfminer rapidocr tesseract eng
export corpus mended saved comparison none xii aes bit heiti cid type unigb times helvetica courier
"""

# Not an option of the command line, nor a word that was cut short.
WORD = r"(?<!--)(?<!--password-)\b[a-z]{3,}\b(?!…)"


def test_every_screen_is_in_chinese_and_fits_80x24():
    environment = os.environ | {"INSPECTOR_LANG": "zh", "PYTHONPATH": str(Path(__file__).parents[2])}
    command = [sys.executable, "-m", "tests.tui.chinese_tour"]
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == 0, done.stderr
    screens = json.loads(done.stdout)
    assert screens.pop("clipboard")["text"] == "借阅期限为三十天。\n\n林梅. 馆务手册[Z]: 42."
    assert {name: screen["misfits"] for name, screen in screens.items() if screen["misfits"]} == {}
    del screens["trailer"], screens["整个文件夹"]  # the PDF's own syntax, and the test's folder
    known = {*LATIN.split(), *"-".join(installed_rules()).split("-")}
    words = {name: set(re.findall(WORD, each["text"].lower(), re.A)) for name, each in screens.items()}
    assert {name: found - known for name, found in words.items() if found - known} == {}
