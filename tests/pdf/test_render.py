import pymupdf
import pytest

from inspector.pdf.render import RenderingError, render, render_png


def test_a_huge_page_stays_within_the_budget():
    document = pymupdf.open()
    document.new_page(width=14400, height=14400)
    raster = render(document, 1, 300, most_pixels=1_000_000)
    assert (raster.width, raster.height, len(raster.samples)) == (1000, 1000, 1_000_000)


def test_a_clip_is_on_the_page_as_displayed():
    document = pymupdf.open()
    page = document.new_page(width=200, height=100)
    page.draw_rect((0, 0, 20, 20), fill=0)
    page.set_rotation(90)
    corner = render(document, 1, 144, clip=(85, 5, 95, 15))
    assert (set(corner.samples), corner.left, corner.top, corner.scale) == ({0}, 85, 5, 2)
    assert render_png(document, 1).startswith(b"\x89PNG")
    with pytest.raises(RenderingError, match="outside page 1"):
        render(document, 1, clip=(300, 300, 400, 400))
