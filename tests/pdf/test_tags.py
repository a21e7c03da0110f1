import pymupdf

from inspector.model.tags import Role
from inspector.pdf.tags import read_tags


def tagged(tree):
    """A node is its type, then its text or its children, and perhaps more of its dictionary."""
    document = pymupdf.open()
    page = document.new_page()
    page.insert_text((72, 30), "An untagged head")
    root, owners, content = document.get_new_xref(), [], []

    def add(node, parent):
        kind, inside, *more = node
        number = document.get_new_xref()
        if isinstance(inside, str):
            kids = len(owners)
            content.append(f"/P<</MCID {kids}>>BDC BT/helv 11 Tf 72 {700 - 30 * kids} Td({inside})Tj ET EMC")
            owners.append(f"{number} 0 R")
        else:
            kids = f"[{' '.join(add(child, number) for child in inside)}]"
        document.update_object(number, f"<</S/{kind}/P {parent} 0 R/Pg {page.xref} 0 R/K {kids}{''.join(more)}>>")
        return f"{number} 0 R"

    top = add(("Document", tree), root)
    parents = f"<</Nums[0[{' '.join(owners)}]]>>"
    document.update_object(root, f"<</Type/StructTreeRoot/K[{top}]/RoleMap<</Titel/H2>>/ParentTree{parents}>>")
    document.xref_set_key(document.pdf_catalog(), "StructTreeRoot", f"{root} 0 R")
    document.xref_set_key(page.xref, "StructParents", "0")
    stream = page.get_contents()[0]
    document.update_stream(stream, document.xref_stream(stream) + "\n".join(content).encode())
    return pymupdf.open(stream=document.tobytes())


def test_headings_lists_and_artifacts():
    items = ("L", [("LI", [("LBody", "Ropes"), ("L", [("LI", "Hemp")])])])
    tags = read_tags(tagged([("H1", "Tides"), ("P", "Text."), ("Titel", "Nets"), items]), 1)
    assert [(tag.role, tag.level) for tag in tags] == [
        *((Role.HEADING, 1), (Role.HEADING, 2)),
        *((Role.LIST_ITEM, 1), (Role.LIST_ITEM, 2), (Role.ARTIFACT, 0)),
    ]
    assert tags[0].box[1] < 142 < tags[0].box[3]


def test_a_table_keeps_the_place_of_an_empty_cell():
    rows = [("TR", [("TH", []), ("TH", "Boats")]), ("TR", [("TD", "May"), ("TD", "4")])]
    table, _ = read_tags(tagged([("Table", [("TBody", rows)])]), 1)
    assert [[cell is not None for cell in row] for row in table.rows] == [[False, True], [True, True]]


def test_figures_have_their_descriptions_but_no_file_names():
    figures = [("P", [("Figure", "x", f"/Alt({alt})")]) for alt in ("A ferry", "IMG_1.JPG", "A pier")]
    assert [tag.description for tag in read_tags(tagged(figures), 1)[:-1]] == ["A ferry", "", "A pier"]


def test_an_untagged_page_has_none():
    document = pymupdf.open()
    document.new_page().insert_text((72, 72), "Tides")
    assert read_tags(document, 1) == []
