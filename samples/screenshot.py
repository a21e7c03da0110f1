"""Draws docs/app.svg from the app on the sample collection: python -m samples.screenshot"""

import asyncio
import html
import os
import re
import shutil
import tempfile
from pathlib import Path

from rich.cells import cell_len

from inspector.api.workbench.bench import Workbench
from inspector.tui.app import InspectorApp
from inspector.workers.processes import start_server

ROOT = Path(__file__).parents[1]
SIZE = 156, 24
CELL_WIDTH = 12.2  # in Rich's drawing
FONTS = "Menlo, Consolas, DejaVu Sans Mono, Noto Sans Mono CJK SC, monospace"


async def photograph(bench):
    app = InspectorApp(bench)
    async with app.run_test(size=SIZE) as pilot:
        while bench.scans or bench.listing.counts[None]:
            await pilot.pause(0.5)
        await pilot.press("G", "a", "g", "n", "n", "n")
        while not bench.holdings:
            await pilot.pause(0.5)
        await pilot.pause(1)
        return app.export_screenshot()


def self_contained(svg):
    """Rich asks a server for its font, and takes a Chinese character to be one cell wide."""
    svg = re.sub(r"\s*@font-face \{.*?\}|\s*<!--.*?-->", "", svg, flags=re.DOTALL).replace(
        "Fira Code, monospace", FONTS
    )

    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)

    def measured(text):
        return f'textLength="{CELL_WIDTH * cell_len(html.unescape(text[2])):.1f}"{text[1]}>{text[2]}<'

    return re.sub(r'textLength="[\d.]+"([^>]*)>([^<]*)<', measured, svg)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(INSPECTOR_CACHE=f"{home}/cache", INSPECTOR_DATA=f"{home}/data")
        os.chdir(shutil.copytree(ROOT / "library", Path(home, "library")).parent)
        start_server()
        workbench = Workbench(Path("book_library"))
        workbench.add(["library"])
        try:
            (ROOT / "docs/app.svg").write_text(self_contained(asyncio.run(photograph(workbench))), "utf-8")
        finally:
            workbench.close()
            os.chdir(ROOT)
