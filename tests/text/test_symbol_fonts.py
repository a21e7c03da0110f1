import pytest

from inspector.text.symbol_fonts import FAMILIES, symbol_character, translate_symbols


@pytest.mark.parametrize(
    ("font", "code", "character"),
    [
        ("Symbol", 0x6D, "μ"),
        ("ABCDEF+SymbolMT", 0xF0B3, "≥"),
        ("Symbol,Italic", 0xF0FE, "⎭"),
        ("Wingdings-Regular", 0xF0FC, "✓"),
        ("Wingdings", 0xFE, "☑"),
        ("Wingdings", 0xA8, "☐"),
        ("Wingdings 2", 0xF052, "☑"),
        ("Wingdings2", 0xF0A3, "☐"),
        ("Wingdings 3", 0x75, "▶"),
        ("Webdings", 0x61, "✔"),
        ("Marlett", 0x61, "✓"),
        ("ZapfDingbatsITC", 0x38, "✘"),
        ("Monotype Sorts", 0xFE, "➾"),
        ("MT-Extra", 0xF04C, "⋯"),
        ("Segoe UI Symbol", 0x6D, None),
        ("OpenSymbol", 0x6D, None),
        ("Symbol", 0x90, None),
        ("Symbol", 0x03BC, None),
        ("Symbol", 9, None),
    ],
)
def test_a_code_gives_what_the_font_draws(font, code, character):
    assert symbol_character(font, code) == character


def test_typed_text_is_translated_only_in_a_symbol_font():
    assert translate_symbols("Symbol", "a \uf0b3 1\tβ\uf090") == "α ≥ 1\tβ\ufffd"
    assert translate_symbols("Wingdings", "üŸ") == "✓•"
    assert translate_symbols("Arial", "a\uf0b3") == "a\uf0b3"


def test_every_table_starts_at_the_space_and_fits_in_a_byte():
    assert all(table[0] == " " and len(table) <= 0xE0 for _, table in FAMILIES)
