from inspector.pdf.fonts.faces import EM, find_bundled_glyph


def test_a_floating_face_is_drawn_on_the_baseline():
    face, number = find_bundled_glyph("e", "tiro")
    floating = face.draw(number)
    face.rise = -0.25
    assert face.draw(number) == floating._replace(top=floating.top + EM // 4)
