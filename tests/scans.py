"""Pages whose words are in pictures."""

import io
import random

import pymupdf
from PIL import Image, ImageFilter

from tests.making import prose, write

SMALL = 420, 300  # a page that is quick to recognise


def printed(text, size=None, font="tiro", top=60):
    """A page with real text, to be scanned or outlined."""
    width, height = size or SMALL
    page = pymupdf.open().new_page(width=width, height=height)
    write(page, text, top=top, left=40, font=font, width=24 if font == "china-s" else 66)
    return page


def picture_of(page, ppi=150, degrees=0):
    pixmap = page.get_pixmap(dpi=ppi, colorspace="gray")
    image = Image.frombytes("L", (pixmap.width, pixmap.height), pixmap.samples)
    return image.rotate(degrees, Image.Resampling.BICUBIC, expand=degrees % 90 == 0, fillcolor=255)


def photograph(seed=0):
    """Soft blotches, with no words in them."""
    noise = Image.frombytes("RGB", (14, 20), random.Random(seed).randbytes(14 * 20 * 3))
    return noise.resize((560, 800), Image.Resampling.BICUBIC).filter(ImageFilter.GaussianBlur(3))


def place(page, image, box=None):
    image.save(data := io.BytesIO(), "PNG")
    page.insert_image(box or page.rect, stream=data.getvalue(), keep_proportion=False)
    return page


def add_scan(document, original=None, ppi=150, degrees=0, enlarged=1, at=-1):
    image = picture_of(original or printed(prose(0, 3)), ppi, degrees)
    width, height = (enlarged * side * 72 / ppi for side in image.size)
    return place(document.new_page(at, width, height), image)


def scan(original=None, **options):
    document = pymupdf.open()
    add_scan(document, original, **options)
    return document


def with_layer(text, spoil=lambda line: line, shift=0):
    """A scan with invisible text over each of its lines."""
    original = printed(text)
    document = scan(original)
    for block in original.get_text("dict")["blocks"]:
        for line in block["lines"]:
            span = line["spans"][0]
            origin = span["origin"][0], span["origin"][1] + shift
            document[0].insert_text(origin, spoil(span["text"]), fontname="tiro", fontsize=11, render_mode=3)
    return document


def outlined(original):
    drawing = pymupdf.open(stream=original.get_svg_image(text_as_path=True).encode(), filetype="svg")
    return pymupdf.open("pdf", drawing.convert_to_pdf())


def text_of(document):
    return "\n".join(block.text for block in document.blocks)
