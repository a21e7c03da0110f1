"""A triage in a few tables. Counting goes on as results stream past; pandas shapes the counts."""

from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from inspector.model.condition import Condition
from inspector.model.diagnosis import Verdict
from inspector.translation import translatable
from inspector.triage.records import Result

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_ROWS = 10
DUPLICATES = translatable("Duplicates: {count:,} extra copies, {size:,.1f} MB")
OVERRULED = translatable("Verdicts, {count:,} of them a reviewer's")
NO_PRODUCER = translatable("(none recorded)")


@dataclass
class Summary:
    verdicts: Counter[str] = field(default_factory=Counter)
    conditions: Counter[Condition] = field(default_factory=Counter)
    pages: Counter[str] = field(default_factory=Counter)  # by verdict
    findings: Counter[str] = field(default_factory=Counter)
    producers: Counter[str] = field(default_factory=Counter)
    producers_needing_work: Counter[str] = field(default_factory=Counter)
    copies: Counter[str] = field(default_factory=Counter)  # by the first path with that content
    near_duplicates: Counter[str] = field(default_factory=Counter)  # by the earlier path that they resemble
    overruled: int = 0
    copied_bytes: int = 0
    ocr_pages: int = 0  # of distinct contents
    garbled_pages: int = 0  # those of them that font repair may read without OCR

    def add(self, result: Result) -> None:
        self.verdicts[result.standing_verdict] += 1
        self.pages[result.standing_verdict] += result.pages or 0
        self.conditions[result.condition] += 1
        self.overruled += result.standing_verdict is not result.verdict
        for rule in result.rules:
            self.findings[rule] += 1
        if result.pages:
            self.producers[result.producer] += 1
            self.producers_needing_work[result.producer] += result.standing_verdict is not Verdict.SKIP
        if result.near_duplicate_of:
            self.near_duplicates[result.near_duplicate_of] += 1
        if result.duplicate_of:
            self.copies[result.duplicate_of] += 1
            self.copied_bytes += result.size or 0
        else:
            self.ocr_pages += len(result.ocr_pages)
            self.garbled_pages += len(result.ocr_pages) * (result.standing_verdict is Verdict.GARBLED)

    def tables(self) -> dict[str, "DataFrame"]:
        """By title. The first column of each is the one to chart. They are in English, whatever the language."""
        import pandas

        def ranked(counts: Counter[str], name: str, column: str) -> "DataFrame":
            return pandas.Series(counts, dtype="int64").nlargest(MOST_ROWS).rename_axis(name).to_frame(column)

        verdicts = pandas.DataFrame({"files": self.verdicts, "pages": self.pages}, [str(v) for v in Verdict])
        verdicts = verdicts.dropna().astype("int64").rename_axis("verdict")
        verdicts["share"] = (verdicts["files"] / self.verdicts.total()).map("{:.1%}".format)
        producers = ranked(self.producers, "producer", "files")
        producers["need work"] = producers.index.map(self.producers_needing_work)
        ocr = {
            translatable("need OCR"): self.ocr_pages,
            translatable("  of those, garbled: font repair may do"): self.garbled_pages,
            translatable("saved, against OCR of everything"): self.pages.total() - self.ocr_pages,
        }
        copies = DUPLICATES.format(count=self.copies.total(), size=self.copied_bytes / 1e6)
        worst_first = {
            str(each.message): self.conditions[each] for each in reversed(Condition) if self.conditions[each]
        }
        tables = {
            translatable("Conditions"): pandas.Series(worst_first, dtype="int64")
            .rename_axis("condition")
            .to_frame("files"),
            OVERRULED.format(count=self.overruled) if self.overruled else translatable("Verdicts"): verdicts,
            translatable("Pages of OCR"): pandas.Series(ocr).to_frame("pages"),
            translatable("Commonest findings"): ranked(self.findings, "rule", "files"),
            translatable("Producers"): producers.rename(index={"": NO_PRODUCER}),
            copies: ranked(self.copies, "file", "extra copies"),
            translatable("Near-duplicates: see near_duplicate_of in the results"): ranked(
                self.near_duplicates, "file", "extra copies"
            ),
        }
        return {title: table for title, table in tables.items() if len(table)}
