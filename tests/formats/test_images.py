import zipfile

import pytest
from PIL import Image, ImageChops, ImageOps

import inspector
from inspector.formats.registry import DOCUMENT_SUFFIXES
from inspector.model.condition import Condition
from inspector.model.diagnosis import Verdict
from inspector.model.errors import LimitError
from inspector.model.settings import Limits, Settings
from inspector.model.source import Source
from inspector.pdf.image_files import page_size
from inspector.pdf.open import open_pdf
from inspector.workers.passed_over import PassedOver
from inspector.workers.sources import find_sources
from tests.making import check_here, extract_here, prose, rules_of
from tests.scans import photograph, picture_of, printed

PAGE = picture_of(printed(prose(0, 3)))


def drawn(path, size, number=0):
    pixmap = open_pdf(Source.of(path), Limits()).document[number].get_pixmap(colorspace="gray")
    assert (pixmap.width > pixmap.height) == (size[0] > size[1])
    return Image.frombytes("L", (pixmap.width, pixmap.height), pixmap.samples).resize(size, Image.Resampling.BOX)


def corners():
    return Image.frombytes("L", (2, 3), bytes([0, 50, 100, 150, 200, 250])).resize((200, 300), Image.Resampling.NEAREST)


def assert_shows(path, image, number=0):
    size = image.width // 100, image.height // 100
    difference = ImageChops.difference(drawn(path, size, number), image.resize(size, Image.Resampling.BOX))
    assert difference.getextrema()[1] < 12


@pytest.mark.parametrize("suffix", ["jpg", "png", "tif"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_page_is_turned_as_its_exif_says(tmp_path, suffix, orientation):
    image = corners()
    image.getexif()[0x0112] = orientation
    image.save(path := tmp_path / f"a.{suffix}", exif=image.getexif())
    assert_shows(path, ImageOps.exif_transpose(image))


@pytest.mark.parametrize(
    ("name", "convert"),
    [
        ("a.png", lambda image: image.convert("I").point(lambda level: level * 257).convert("I;16")),
        ("a.png", lambda image: Image.merge("LA", [Image.new("L", image.size), ImageOps.invert(image)])),
        ("a.png", lambda image: image.convert("P")),
        ("a.jpg", lambda image: image.convert("CMYK")),
        ("a.tif", lambda image: image.convert("CMYK")),
    ],
)
def test_any_colour_mode_is_shown_on_white(tmp_path, name, convert):
    convert(corners()).save(tmp_path / name)
    assert_shows(tmp_path / name, corners())


@pytest.mark.parametrize(
    ("pixels", "dpi", "points"),
    [
        ((1748, 2480), [300, 300], (420, 595)),
        ((3000, 4000), [72, 72], (595, 793)),
        ((3000, 4000), [0, 0], (595, 793)),
        ((3000, 4000), [float("nan")] * 2, (595, 793)),
        ((3000, 4000), [30000, 30000], (595, 793)),
        ((3000, 4000), [300, 1], (720, 960)),
        ((1728, 1100), [204, 98], (610, 808)),
        ((400, 100), [96, 96], (288, 72)),
    ],
)
def test_only_a_likely_resolution_gives_the_size(pixels, dpi, points):
    assert page_size(pixels, dpi) == pytest.approx(points, abs=1)


def test_a_tiff_is_read_page_by_page_and_archived_as_it_is(tmp_path):
    first, second = (picture_of(printed(text), 200).convert("1") for text in ("The harbour froze.", "Ships waited."))
    path = tmp_path / "log.tif"
    first.save(path, save_all=True, append_images=[second], compression="group4", dpi=(200, 200))
    library = inspector.Library(tmp_path / "library")
    document = library.document(library.add(path, ocr=True).doc_id)
    assert [(block.page, block.text) for block in document.blocks] == [(1, "The harbour froze."), (2, "Ships waited.")]
    assert document.format == "tiff"
    assert [each.read_bytes() for each in library.folder.glob("*/raw/*.tif")] == [path.read_bytes()]


@pytest.mark.parametrize("suffix", ["jpg", "png", "tif"])
def test_a_scan_needs_ocr_and_earns_no_finding_of_a_pdf(tmp_path, suffix):
    PAGE.save(path := tmp_path / f"a.{suffix}", dpi=(150, 150))
    report = check_here(path, deep=True)
    assert (report.verdict, report.condition, report.pages) == (Verdict.OCR_REQUIRED, Condition.SOUND, 1)
    assert not {"metadata-missing", "untagged", "version-impossible", "suffix-mismatch"} & rules_of(report)
    assert report.facts.structure.version == ""


@pytest.mark.parametrize("suffix", ["jpg", "png", "tif"])
@pytest.mark.parametrize("kept", [0.002, 0.4, 0.7])
def test_an_image_that_is_cut_short_is_damaged(tmp_path, suffix, kept):
    more = {"save_all": True, "append_images": [PAGE, PAGE], "compression": "tiff_lzw"} if suffix == "tif" else {}
    PAGE.save(path := tmp_path / f"a.{suffix}", **more)
    path.write_bytes(path.read_bytes()[: int(kept * path.stat().st_size)])
    assert check_here(path).condition is Condition.DAMAGED


def test_the_pages_before_a_tiff_breaks_off_are_kept(tmp_path):
    PAGE.save(path := tmp_path / "a.tif", save_all=True, append_images=[PAGE, PAGE], compression="tiff_lzw")
    path.write_bytes(path.read_bytes()[: int(0.8 * path.stat().st_size)])
    report = check_here(path)
    assert (report.pages, [each.pages for each in report.findings if "damaged" in each.rule]) == (3, [[3]])


def test_a_fax_keeps_its_finer_resolution(tmp_path):
    PAGE.resize((1728, 1100)).convert("1").save(path := tmp_path / "a.tif", dpi=(204, 98), compression="group3")
    assert check_here(path).facts.pages[0].image_ppi == 204


def test_an_image_named_pdf_says_how_to_have_it_read(tmp_path):
    PAGE.save(path := tmp_path / "a.pdf", "PNG")
    report = check_here(path)
    assert report.verdict is Verdict.CORRUPT
    assert "rename it to .png" in report.reason


def test_an_image_past_the_limit_is_not_decoded(tmp_path):
    Image.new("1", (1100, 1000)).save(tmp_path / "a.png")
    with pytest.raises(LimitError, match="image_megapixels"):
        extract_here(tmp_path / "a.png", settings=Settings(limits=Limits(image_megapixels=1)))


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_folder_gives_its_pages_and_names_its_other_pictures(tmp_path, is_zipped):
    pages = {"page.png": PAGE, "dim.jpg": PAGE.point(lambda level: 30 + level // 2), "plate.tif": photograph()}
    strays = {"beach.jpg": photograph(), "cover.jpg": PAGE, "icon.png": PAGE.resize((90, 120))}
    strays |= dict.fromkeys(["a.assets/p1-1.png", "merged.assets/2/p1-1.png", "saved_files/a.png"], PAGE)
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as bundle:
        for name, image in (pages | strays).items():
            (path := tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
            image.save(path)
            bundle.write(path, name)
    given = tmp_path / ("in.zip" if is_zipped else "in")
    sources = find_sources([given], suffixes=DOCUMENT_SUFFIXES, passed_over=(account := PassedOver()))
    assert {source.relative.name for source in sources} == set(pages)
    assert len(account) == len(strays)


def test_ofd_is_refused_by_name(tmp_path):
    with zipfile.ZipFile(tmp_path / "invoice.ofd", "w") as bundle:
        bundle.writestr("OFD.xml", "<OFD/>")
    assert "OFD document (GB/T 33190)" in check_here(tmp_path / "invoice.ofd").reason
