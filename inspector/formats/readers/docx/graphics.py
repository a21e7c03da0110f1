"""The words of a SmartArt diagram and the numbers of a chart, which Word draws from data."""

from collections import defaultdict

from lxml.etree import _Element as Element

from inspector.document.model import Block, Cell, Kind
from inspector.formats.readers.markup import whole_number


def diagram_blocks(model: Element) -> list[Block]:
    """A list, nested as the diagram's own text pane shows it."""
    points = {point.get("modelId"): point for point in model.iterfind("{*}ptLst/{*}pt")}
    links = [link for link in model.iterfind("{*}cxnLst/{*}cxn") if link.get("type", "parOf") == "parOf"]
    children: dict[str | None, list[str | None]] = defaultdict(list)
    for link in sorted(links, key=lambda link: whole_number(link.get("srcOrd"), 0)):
        children[link.get("srcId")].append(link.get("destId"))
    below = {link.get("destId") for link in links}
    waiting = [(key, 1) for key in sorted(points, key=lambda key: key in below)][::-1]
    blocks = []
    while waiting:
        key, level = waiting.pop()
        if (point := points.pop(key, None)) is not None:
            if text := _words(point):
                blocks.append(Block(Kind.LIST_ITEM, text, level=level))
            waiting += [(child, level + bool(text)) for child in reversed(children[key])]
    return blocks


def chart_blocks(chart: Element, description: str) -> list[Block]:
    """A figure with no image file, and a table of the values that it plots."""
    titles = filter(None, map(_words, chart.iter("{*}title")))
    figure = Block(Kind.FIGURE, "; ".join(titles), description=description)
    header, rows = [Cell("")], defaultdict[tuple[int, str], dict[int, str]](dict)
    for column, series in enumerate(chart.iter("{*}ser")):
        header.append(Cell(series.findtext("{*}tx//{*}v") or ""))
        categories = _points(series, "cat") or _points(series, "xVal")
        for index, number in (_points(series, "val") or _points(series, "yVal")).items():
            rows[index, categories.get(index, "")][column] = number
    body = [
        [Cell(category), *(Cell(row.get(column, "")) for column in range(len(header) - 1))]
        for (_, category), row in sorted(rows.items())
    ]
    return [figure, Block(Kind.TABLE, rows=[header, *body])] if body else [figure]


def _points(series: Element, name: str) -> dict[int, str]:
    points = reversed(series.findall(f"{{*}}{name}//{{*}}pt"))
    return {whole_number(point.get("idx"), 0): _rounded(point.findtext("{*}v") or "") for point in points}


def _rounded(text: str) -> str:
    """Excel stores 4.4 as 4.4000000000000004."""
    try:
        return f"{float(text):.15g}" if "." in text and len(text) > 15 else text
    except ValueError:
        return text


def _words(holder: Element) -> str:
    lines = ["".join([text.text or " " for text in line.iter("{*}t", "{*}br")]) for line in holder.iter("{*}p")]
    return " ".join(" ".join(lines).split())
