"""Everything that `inspector.toml` can set. Each field of Settings is one of its tables."""

from typing import Annotated

from msgspec import Meta, Struct

from inspector.model.cleaning import CleaningSettings
from inspector.model.diagnosis import Thresholds
from inspector.model.errors import LimitError
from inspector.model.forensics import ForensicSettings
from inspector.model.messages import Message
from inspector.model.ocr import OcrSettings

MEGABYTE = 1 << 20
Positive = Annotated[int, Meta(gt=0)]


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    file_mb: Positive = 4096
    pages: Positive = 50_000
    image_megapixels: Positive = 1000
    decompressed_mb: Positive = 512  # of one stream, or of one ZIP member
    nesting: Positive = 200
    seconds: Annotated[float, Meta(gt=0)] = 300  # for one step: a short file, a part of a long one, or a page of OCR
    memory_mb: Positive = 2048  # of one worker

    def check_file_size(self, size: int) -> None:
        if size > self.file_mb * MEGABYTE:
            raise LimitError(
                Message.of("file-too-large", "the file is over {megabytes} MB", megabytes=self.file_mb), "file_mb"
            )


class RuleSettings(Struct, frozen=True, forbid_unknown_fields=True):
    ignore: tuple[str, ...] = ()


class NameSettings(Struct, frozen=True, forbid_unknown_fields=True):
    # One to three letters and digits. A period (Q1, FY24), a version (v2) or a part (ch01) is not an ID.
    id_pattern: str = r"(?![QH][1-4](?!\d)|v\d|(?i:ch|vol|fy|rev|ver|img)-?\d)[A-Za-z]{1,3}-?\d{1,8}"


class ArchiveSettings(Struct, frozen=True, forbid_unknown_fields=True):
    chunk_size: Annotated[int, Meta(ge=200)] = 800  # characters; a chunk may be a quarter more or less


class WordSettings(Struct, frozen=True, forbid_unknown_fields=True):
    segment: bool = True
    dictionaries: tuple[str, ...] = ()  # files of words to keep whole
    stop_words: tuple[str, ...] = ()  # files of words to leave out
    built_in_stop_words: bool = True
    keep_single_characters: bool = False
    keep_numbers: bool = False
    keep_punctuation: bool = False
    top: Annotated[int, Meta(ge=1)] = 20  # words in the chart, and keywords of each document


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    thresholds: Thresholds = Thresholds()
    rules: RuleSettings = RuleSettings()
    names: NameSettings = NameSettings()
    ocr: OcrSettings = OcrSettings()
    cleaning: CleaningSettings = CleaningSettings()
    archive: ArchiveSettings = ArchiveSettings()
    words: WordSettings = WordSettings()
    forensics: ForensicSettings = ForensicSettings()
    limits: Limits = Limits()
