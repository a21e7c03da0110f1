"""The healthy bilingual book."""

from samples import words
from samples.typesetting import HEIGHT, LEFT, WIDTH, Typesetter, put, to_bytes, width_of

NAME = f"【R213】{words.TITLE} {words.TITLE_ZH}.pdf"
FRONT_PAGES = 2


def make_book():
    setter = Typesetter(words.TITLE, words.AUTHOR)
    for y, text in (220, words.TITLE), (262, words.TITLE_ZH):
        put(setter.page, (WIDTH - width_of(text, 26, "tibo")) / 2, y, text, 26, "tibo")
    setter.new_page()
    setter.heading("Preface 前言", 1)
    for text in words.PREFACE:
        setter.paragraph(text)
    for title, sections in words.CHAPTERS.items():
        setter.new_page()
        setter.heading(title, 1)
        for heading, paragraphs in sections.items():
            setter.heading(heading, 2)
            for content in paragraphs:
                (setter.paragraph if isinstance(content, str) else setter.table)(content)
    document = setter.document
    for page in document.pages(FRONT_PAGES):
        put(page, LEFT, 44, f"{words.TITLE} {words.TITLE_ZH}", 8)
        put(page, WIDTH / 2, HEIGHT - 36, str(page.number + 1 - FRONT_PAGES), 9)
    document.set_toc(setter.bookmarks)
    document.set_page_labels([{"startpage": 0, "style": "r"}, {"startpage": FRONT_PAGES, "style": "D"}])
    return to_bytes(setter.finish())
