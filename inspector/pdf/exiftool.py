"""exiftool's view of a file, when that program is installed."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from inspector.files.content import Content
from inspector.pdf.metadata import tidy

# The System group describes our copy, and not the user's file.
ARGUMENTS = ["-json", "-G1", "--System:all", "--ExifToolVersion"]


def read_tags(content: Content) -> dict[str, str] | None:
    if not (program := shutil.which("exiftool")):
        return None
    # exiftool takes options from odd file names and can write, so it only ever sees a copy that we named.
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "copy.pdf").write_bytes(content.data)
        command = [program, "-config", "", *ARGUMENTS, "copy.pdf"]
        run = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    try:
        # Numbers stay text, or the title "1.10" would become 1.1.
        [tags] = json.loads(run.stdout.decode(errors="replace"), parse_float=str, parse_int=str)
    except ValueError:
        return {"ExifTool:Error": f"exiftool gave no answer (exit code {run.returncode})"}
    del tags["SourceFile"]
    return {name: tidy("; ".join(map(str, v)) if isinstance(v, list) else str(v)) for name, v in tags.items()}
