from inspector.model.page import Line, Span
from inspector.text.ligatures import restore_ligatures


def restored(*pieces):
    spans = [Span(text, 0, 1, 0, 10, font) for font, text in pieces]
    line = Line("".join(span.text for span in spans), 0, 0, 1, 1, spans, spans[0])
    restore_ligatures([line])
    assert line.text == "".join(span.text for span in spans)
    return line.text


def test_both_of_texs_encodings():
    assert restored(("T1", "\x10signi\x1cer\x11 \x15 o\x1ece")) == "“signifier” – office"
    assert restored(("OT1", "de\x0cned e\x0bort")) == "defined effort"


def test_a_font_of_symbols_keeps_its_codes():
    assert restored(("text", "where "), ("maths", "\x0b\x0c")) == "where \x0b\x0c"
