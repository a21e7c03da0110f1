"""A report's facts as tables of plain text, for any front end to draw."""

from collections import defaultdict
from typing import NamedTuple

from inspector.model.facts import Facts
from inspector.model.page_ranges import format_page_ranges
from inspector.model.report import Report
from inspector.translation import tr, tr_count, translatable, translated, worded

MOST_PAGE_RANGES = 4
MILLIMETRES_IN_A_POINT = 25.4 / 72
PAPERS = {"A3": (297, 420), "A4": (210, 297), "A5": (148, 210), "B5": (176, 250), "Letter": (216, 279)}
USUAL_FIELDS = (
    translatable("title"),
    translatable("author"),
    translatable("subject"),
    translatable("keywords"),
    translatable("creator"),
    translatable("producer"),
    translatable("created"),
    translatable("modified"),
)


class FactTable(NamedTuple):
    title: str
    columns: tuple[str, ...]
    rows: list[tuple[str, ...]]


def fact_tables(report: Report) -> list[FactTable]:
    """The report's tables that have rows."""
    if not (facts := report.facts):
        return []
    tables = [_file(report, facts), metadata_table(facts), _fonts(facts), _images(facts)]
    if facts.deep and facts.deep.exiftool:
        tables.append(FactTable("exiftool", ("", ""), list(facts.deep.exiftool.items())))
    return [table for table in tables if table.rows]


def metadata_table(facts: Facts) -> FactTable:
    info, xmp = facts.metadata.info, facts.metadata.xmp
    rows: list[tuple[str, ...]] = [(_field_name(key), info.get(key, ""), xmp.get(key, "")) for key in info | xmp]
    return FactTable(tr("Metadata"), ("", "Info", "XMP"), rows)


def extent_of(report: Report) -> list[str]:
    """The number of pages and the size, as far as they are known."""
    pages = [tr_count("{count:,} page", "{count:,} pages", report.pages)] if report.pages else []
    return pages + ([file_size(report.size)] if report.size else [])


def file_size(size: float) -> str:
    for unit in "B", "kB", "MB":
        if size < 999.5:
            return f"{size:.1f} {unit}" if size < 9.95 and unit != "B" else f"{size:.0f} {unit}"
        size /= 1000
    return f"{size:.1f} GB"


def paper_size(width: float, height: float) -> str:
    sides = sorted(side * MILLIMETRES_IN_A_POINT for side in (width, height))
    names = [name for name, (short, long) in PAPERS.items() if max(abs(sides[0] - short), abs(sides[1] - long)) < 2]
    return f"{width:.0f} × {height:.0f} pt" + (f" ({names[0]})" if names else "")


def _field_name(key: str) -> str:
    return translated(key) if key in USUAL_FIELDS else key


def _file(report: Report, facts: Facts) -> FactTable:
    structure = facts.structure
    sizes = defaultdict(list)
    for page in facts.pages:
        turned = tr(", rotated {degrees}°", degrees=page.rotation) if page.rotation else ""
        sizes[paper_size(page.width, page.height) + turned].append(page.number)
    rows: list[tuple[str, ...]] = [
        (tr("type"), f"PDF {structure.version}" if facts.format == "pdf" else worded(facts.format))
    ]
    if facts.pages:
        rows += [
            (tr("tagged"), _yes(structure.is_tagged)),
            (tr("linearized"), _yes(structure.is_linearized)),
            (tr("encryption"), worded(structure.encryption or "") or tr("none")),
            (tr("chapters from"), worded(facts.outline.source)),
        ]
    rows.append(("sha256", report.sha256 or ""))
    rows += [
        (tr("page size"), tr("{size}, p. {pages}", size=size, pages=_pages(pages))) for size, pages in sizes.items()
    ]
    return FactTable(tr("File"), ("", ""), rows)


def _fonts(facts: Facts) -> FactTable:
    rows: list[tuple[str, ...]] = [
        (
            font.title or font.name,
            font.type,
            tr("custom") if font.encoding == "custom" else font.encoding,
            tr("subset") if font.is_embedded and font.is_subset else _yes(font.is_embedded),
            f"{font.characters:,}",
            f"{font.coverage:.0%}",
            _pages(font.pages),
        )
        for font in sorted(facts.fonts, key=lambda font: -font.characters)
    ]
    columns = tr("name"), tr("type"), tr("encoding"), tr("embedded"), tr("drawn"), tr("mapped"), tr("pages")
    return FactTable(tr("Fonts"), columns, rows)


def _images(facts: Facts) -> FactTable:
    rows: list[tuple[str, ...]] = [
        (
            f"{image.width} × {image.height}",
            tr("{colours} {bits}-bit", colours=image.colorspace, bits=image.bits),
            tr("none") if image.codec == "none" else image.codec,
            str(image.ppi),
            file_size(image.stored_bytes),
            _pages(image.pages),
        )
        for image in facts.images
    ]
    return FactTable(tr("Images"), (tr("pixels"), tr("colour"), tr("codec"), "ppi", tr("size"), tr("pages")), rows)


def _pages(pages: list[int]) -> str:
    return format_page_ranges(pages, MOST_PAGE_RANGES)


def _yes(is_so: bool) -> str:
    return tr("yes" if is_so else "no")
