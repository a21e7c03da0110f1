import pytest

from inspector.tui.terminal_graphics import TerminalGraphics

KITTY, SIXEL, PLAIN = "\x1b_Gi=31;OK\x1b\\\x1b[6;20;10t\x1b[?62;c", "\x1b[?63;4;22c", "\x1b[?1;2c"


@pytest.mark.parametrize(("answer", "name"), [(KITTY, "TGPImage"), (SIXEL, "SixelImage"), (PLAIN, "HalfcellImage")])
@pytest.mark.parametrize("cut", [0, 3, 5])
def test_answers_are_taken_out_from_among_the_keys(answer, name, cut):
    graphics = TerminalGraphics()
    keys = graphics.without_answers("j" + answer[:cut]) + graphics.without_answers(answer[cut:] + "\x1b[6;5~k\x1b")
    assert keys == "j\x1b[6;5~k\x1b"
    widget = graphics.image_widget()
    assert widget is getattr(__import__("textual_image.widget").widget, name)
