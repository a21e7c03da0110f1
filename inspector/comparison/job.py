"""The job that compares two readings."""

from inspector.comparison.figures import compare_figures
from inspector.comparison.properties import (
    compare_comments,
    compare_links,
    compare_margins,
    compare_metadata,
    compare_signatures,
)
from inspector.comparison.reading import Reading
from inspector.comparison.results import Comparison
from inspector.comparison.words import WordComparison
from inspector.model.messages import Message
from inspector.model.source import Source
from inspector.pipeline.runner import Parcel, Runner

HIDES_WORDS = Message.of(
    "hidden-not-compared", "it hides words, which count as absent: the other side may show them here"
)


def compare_job(_: Source, runner: Runner, old: Parcel[Reading], new: Parcel[Reading], exact: bool) -> Comparison:
    return runner.run(compare_readings, old, new, exact)


def compare_readings(old_parcel: Parcel[Reading], new_parcel: Parcel[Reading], exact: bool) -> Comparison:
    old, new = old_parcel.open(), new_parcel.open()
    words = WordComparison(old.flat, new.flat, exact)
    comparison = Comparison(old.flat.side, new.flat.side, words.changes, ignored=words.ignored, matches=words.matches())
    figures, unseen = compare_figures(old.flat, new.flat, comparison.matches)
    comparison.differences = [
        *figures,
        *compare_metadata(old.metadata, new.metadata, old.flat.side.format == new.flat.side.format == "pdf"),
        *compare_signatures(old.signatures, new.signatures),
        *compare_links(old.flat, new.flat),
        *compare_comments(old.comments, new.comments),
        *(compare_margins(words.reflow) if old.flat.side.format == new.flat.side.format else ()),
    ]
    for side in old, new:
        for warning in side.warnings + [HIDES_WORDS] * side.hides_words:
            comparison.warnings.append(
                Message.of("in-file", "{file}: {problem}", file=side.flat.side.title, problem=warning)
            )
    if unseen:
        template = "figures that were not compared, since a side has no picture that we can draw: {count}"
        comparison.warnings.append(Message.of("figures-not-compared", template, count=unseen))
    comparison.is_complete = old.is_complete and new.is_complete
    return comparison
