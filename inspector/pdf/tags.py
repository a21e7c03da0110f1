"""Reads the regions that a tagged PDF's structure tree marks on a page."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import pymupdf

from inspector.model.geometry import Box, enclosing
from inspector.model.tags import Role, Tag
from inspector.pdf.nodes import Node, page_node, trailer_of
from inspector.pdf.open import MUPDF_ERRORS
from inspector.pdf.pages import run_page

mupdf = pymupdf.mupdf

COLLECTING = mupdf.FZ_STEXT_COLLECT_STRUCTURE | mupdf.FZ_STEXT_PRESERVE_IMAGES | mupdf.FZ_STEXT_CLIP
# The bindings cannot walk MuPDF's structure blocks, so it prints them. It does not escape names, so this is no XML.
PRINTED = re.compile(
    r'^<(?:struct idx="(?P<index>-?\d+)".* std="(?P<type>\w*)">'
    r'|(?P<content>block|image) bbox="(?P<box>(?:-?[\d.]+ ){3}-?[\d.]+)"|/struct>)',
    re.MULTILINE,
)
HEADING = re.compile(r"H([1-6])?")
ROLES = {"LI": Role.LIST_ITEM, "Table": Role.TABLE, "Figure": Role.FIGURE, "Formula": Role.FORMULA}
# Word describes a picture by the file that it came from, unless the author says more.
FILE_NAME = re.compile(r"\.(?:png|jpe?g|gif|bmp|tiff?|emf|wmf|svg|eps)$|^[A-Z]:\\", re.IGNORECASE)
# Deeper elements count as part of their parent.
DEEPEST = 60
# A figure's content may lie in a paragraph or a span within it, so its description is looked for this far up.
DESCRIBED_ANCESTORS = 3


@dataclass
class Element:
    type: str  # one of the standard's, after the file's role map
    index: int = 0  # among its parent's children
    boxes: list[Box] = field(default_factory=list)  # of all that it holds
    children: "list[Element]" = field(default_factory=list)


def read_tags(document: Any, number: int) -> list[Tag]:
    """Outer regions come before those within them. Only a tagged page costs anything: a second run of its content."""
    try:
        page = page_node(document, number)
        if not page["StructParents"] or not (tree := trailer_of(document)["Root/StructTreeRoot/ParentTree"]):
            return []
        root, untagged = _elements(_printed(document, number))
        tags = list(_tags(root, 0, _Descriptions(tree, page)))
    except MUPDF_ERRORS:
        return []
    return tags + [Tag(Role.ARTIFACT, box) for box in untagged if len(root.boxes) > len(untagged)]


def _printed(document: Any, number: int) -> str:
    buffer = mupdf.FzBuffer(1 << 12)
    output = mupdf.FzOutput(buffer)
    mupdf.fz_print_stext_page_as_xml_with_flags(
        output, run_page(mupdf.fz_load_page(document.this, number - 1), COLLECTING), 0, 0
    )
    output.fz_close_output()
    return str(buffer.fz_buffer_extract().decode(errors="replace"))


def _elements(printed: str) -> tuple[Element, list[Box]]:
    """The page's part of the tree, and the text that stands outside it."""
    root = Element("")
    open_elements, untagged = [root], []
    for match in PRINTED.finditer(printed):
        if match["index"]:
            open_elements.append(Element(match["type"], int(match["index"])))
            if len(open_elements) <= DEEPEST:
                open_elements[-2].children.append(open_elements[-1])
        elif match["content"]:
            x0, y0, x1, y1 = map(float, match["box"].split())
            if x1 <= x0 or y1 <= y0:
                continue
            if open_elements[-1] is not root:
                open_elements[-1].boxes.append((x0, y0, x1, y1))
            if match["content"] == "block" and (open_elements[-1] is root or open_elements[-1].type == "Artifact"):
                untagged.append((x0, y0, x1, y1))
        elif len(open_elements) > 1:
            closed = open_elements.pop()
            open_elements[-1].boxes += closed.boxes
    return root, untagged


def _tags(parent: Element, list_depth: int, descriptions: "_Descriptions") -> Iterator[Tag]:
    for element in parent.children:
        role = ROLES.get(element.type)
        description = descriptions.take(element.index) if role in (Role.FIGURE, Role.FORMULA) else ""
        if not element.boxes:
            continue
        depth = list_depth + (role is Role.LIST_ITEM)
        if heading := HEADING.fullmatch(element.type):
            yield Tag(Role.HEADING, enclosing(element.boxes), int(heading[1] or 1))
        elif role:
            rows = list(_rows(element)) if role is Role.TABLE else []
            yield Tag(role, enclosing(element.boxes), depth * (role is Role.LIST_ITEM), description, rows)
        yield from _tags(element, depth, descriptions)


def _rows(parent: Element) -> Iterator[list[Box | None]]:
    """A cell that draws nothing is missing from the page, but leaves a gap in the count of its row's children."""
    for element in parent.children:
        if element.type == "TR":
            cells = {cell.index: enclosing(cell.boxes) for cell in element.children if cell.boxes}
            yield [cells.get(index) for index in range(max(cells, default=-1) + 1)]
        elif element.type != "Table":
            yield from _rows(element)


class _Descriptions:
    """The alternative texts of a page's elements, which MuPDF's print leaves out. They are read when first wanted."""

    def __init__(self, tree: Node, page: Node) -> None:
        self._tree, self._page = tree, page
        self._by_index: defaultdict[int, list[str]] | None = None

    def take(self, index: int) -> str:
        """Of the next figure or formula that has this place among its parent's children."""
        if self._by_index is None:
            self._by_index = self._read()
        return self._by_index[index].pop(0) if self._by_index[index] else ""

    def _read(self) -> defaultdict[int, list[str]]:
        by_index, seen = defaultdict(list), set()
        for element in Node(
            mupdf.ll_pdf_lookup_number(self._tree.raw, int(self._page["StructParents"].real))
        ).elements():
            for _ in range(DESCRIBED_ANCESTORS):
                if not element or element.number in seen:
                    break
                seen.add(element.number)
                name = element["S"].name
                if name in ("Figure", "Formula") or (element["Alt"] and name not in ("Link", "Span", "Table", "P")):
                    index = mupdf.ll_pdf_array_find(element["P/K"].raw, element.raw)
                    by_index[max(index, 0)].append("" if FILE_NAME.search(text := element["Alt"].text) else text)
                element = element["P"]
        return by_index
