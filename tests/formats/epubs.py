"""Makes EPUB files."""

import io
import zipfile

CONTAINER = """<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>
<rootfile full-path="OPS/book.opf" media-type="application/oebps-package+xml"/></rootfiles></container>"""
TYPES = {"xhtml": "application/xhtml+xml", "ncx": "application/x-dtbncx+xml", "png": "image/png", "css": "text/css"}


def xhtml(body, head=""):
    return (
        '<?xml version="1.0" encoding="utf-8"?><html xmlns="http://www.w3.org/1999/xhtml" '
        f'xmlns:epub="http://www.idpf.org/2007/ops"><head><title/>{head}</head><body>{body}</body></html>'
    )


def nav(contents=(), pages=()):
    """Of (label, address) pairs."""
    lists = [
        "".join(f'<li><a href="{address}">{label}</a></li>' for label, address in entries)
        for entries in (contents, pages)
    ]
    return xhtml('<nav epub:type="toc"><ol>{}</ol></nav><nav epub:type="page-list"><ol>{}</ol></nav>'.format(*lists))


def epub(files, spine=None, metadata="<dc:title>The Harbour</dc:title>", beside=None, top=""):
    """A file given as None is listed but missing. `beside` has the files outside the book's folder."""
    spine = spine or [name for name in files if name.endswith(".xhtml") and name != "nav.xhtml"]
    items = "".join(
        f'<item id="{name}" href="{name}" media-type="{TYPES.get(name.rpartition(".")[2], "audio/mpeg")}" '
        f'properties="{"nav" * (name == "nav.xhtml")}"/>'
        for name in files
    )
    order = "".join(f'<itemref idref="{name}"/>' for name in spine)
    package = (
        '<package xmlns="http://www.idpf.org/2007/opf" xmlns:opf="http://www.idpf.org/2007/opf">'
        f'<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">{metadata}</metadata>'
        f"<manifest>{items}</manifest><spine>{order}</spine></package>"
    )
    members = {"mimetype": "application/epub+zip", "META-INF/container.xml": CONTAINER, "OPS/book.opf": package}
    members |= {f"OPS/{name}": data for name, data in files.items() if data is not None} | (beside or {})
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as bundle:
        for name, data in members.items():
            bundle.writestr(top + name, data)
    return buffer.getvalue()
