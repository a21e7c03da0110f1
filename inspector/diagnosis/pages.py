"""Measures one page's text, images and paths."""

from inspector.model.diagnosis import PageFacts, PageKind, Thresholds
from inspector.model.geometry import area
from inspector.model.page import Page


def measure_page(page: Page, thresholds: Thresholds) -> PageFacts:
    characters = sum([len(line.text) for line in page.lines])
    ratio = min(1.0, sum(area(picture.box) for picture in page.pictures) / (page.width * page.height))
    is_scan = ratio > thresholds.scan_coverage and characters < thresholds.no_characters
    kind = PageKind.SCAN if is_scan else PageKind.TEXT
    return PageFacts(page.number, page.width, page.height, page.rotation, characters, 0, ratio, kind)
