import pikepdf
from pikepdf import Array, Dictionary, Name, String

from inspector.model.settings import Limits
from inspector.model.source import Source
from inspector.pdf.navigation import read_bookmarks
from inspector.pdf.open import open_pdf
from tests.making import book, save


def test_bookmarks_find_their_pages_in_both_tables_of_destinations(tmp_path):
    with pikepdf.open(save(book(4), tmp_path / "plain.pdf")) as pdf:
        first, second, third, fourth = (Array([page.obj, Name.Fit]) for page in pdf.pages)
        pdf.Root.Dests = Dictionary(old=first, both=second)
        pdf.Root.Names = Dictionary(Dests=Dictionary(Names=[String("both"), third, String("new"), fourth]))
        targets = [Name.old, Name.both, String("both"), String("new"), String("old"), Name("/new"), String("absent")]
        following = None
        for target in reversed(targets):
            item = Dictionary(Title="A chapter", Dest=target)
            if following is not None:
                item.Next = following
            following = pdf.make_indirect(item)
        pdf.Root.Outlines = Dictionary(First=following)
        pdf.save(tmp_path / "a.pdf")
    entries = read_bookmarks(open_pdf(Source.of(tmp_path / "a.pdf"), Limits())).entries
    assert [entry.page for entry in entries] == [1, 2, 3, 4, 1, 4, None]
