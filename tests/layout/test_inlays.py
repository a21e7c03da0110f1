from inspector.layout.lines.rows import merge_row
from inspector.model.page import DRAWN_SIGN, Line, Span


def line_of(*spans):
    text = "".join(span.text for span in spans)
    return Line(text, spans[0].x0, 90, spans[-1].x1, 102, list(spans), spans[0])


def test_the_spans_of_a_cut_line_keep_the_order_of_its_text():
    host = line_of(Span("Let P be in ", 0, 60, 100, 10, "Times"), Span("and Q be near it", 75, 150, 100, 10, "Times"))
    sign = line_of(Span("[symbol]", 64, 68, 100, 10, style=DRAWN_SIGN))
    merged = merge_row([host, sign])
    assert [span.text.strip() for span in merged.spans if span.text.strip()] == [
        "Let P be in",
        "[symbol]",
        "and Q be near it",
    ]
