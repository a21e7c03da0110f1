"""What triage keeps of each file."""

from msgspec import Struct

from inspector.model.condition import Condition
from inspector.model.diagnosis import Verdict
from inspector.model.sketch import Sketch


class Result(Struct, gc=False):
    """One line of `results.jsonl`."""

    path: str
    file_id: str | None  # SHA-256 of the content; None when it could not be read
    size: int | None
    pages: int | None
    verdict: Verdict
    reason: str
    level: int | None = None
    ocr_pages: list[int] = []
    l1_avg_chars: float | None = None
    l2_img_ratio: float | None = None
    l3_conf: float | None = None
    rules: list[str] = []
    processed_at: str = ""
    worker_id: str = ""
    producer: str = ""
    language: str = ""
    ocr_mode: str = ""  # OCRmyPDF's: skip-text, redo-ocr or force-ocr
    duplicate_of: str | None = None  # the first path with the same content
    condition: Condition = Condition.UNKNOWN  # as it is in every result of format version 1
    review_verdict: Verdict | None = None  # a person's, where they overruled ours
    review_note: str = ""
    reviewed_at: str | None = None  # empty for a review whose time was not recorded
    near_duplicate_of: str | None = None  # an earlier path with other bytes and nearly the same text

    @property
    def standing_verdict(self) -> Verdict:
        """The one that the lists, the plan and the summary go by."""
        return self.review_verdict or self.verdict


class Checked(Struct):
    """What a worker sends back."""

    file_id: str
    size: int
    result: Result | None  # None when the content was known already
    facts: bytes | None = None  # packed, for running other rules later
    findings: bytes | None = None  # packed, for the summary
    sketch: Sketch | None = None


class TriageReview(Struct):
    file_id: str
    said: Verdict  # by triage
    verdict: Verdict  # by the person
    note: str = ""


class Tally(Struct):
    """What one run did."""

    checked: int = 0
    copies: int = 0  # new paths with content that was known
    ruled_again: int = 0
    unchanged: int = 0
    failed: int = 0
    gone: int = 0
    problems: list[str] = []  # sources that could not be listed, and the like
