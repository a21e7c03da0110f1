import io
import json

import pymupdf
import pytest
from PIL import Image, ImageDraw

from inspector.api.compare import compare
from inspector.comparison.html_view import comparison_html
from inspector.model.errors import LockedError, UsageError
from tests.contracts import chinese_clauses, clauses, typeset
from tests.making import book, prose, save, write
from tests.signing import revise, sign


def words(comparison):
    return [(change.old, change.new) for change in comparison.changes]


def others(comparison, subject):
    return [(each.fate, each.name) for each in comparison.differences if each.subject == subject]


def page_of(path, text):
    return next(page.number + 1 for page in pymupdf.open(path) if text in page.get_text())


def test_two_settings_of_a_contract_give_exactly_their_two_changes(cli, tmp_path):
    old = clauses()
    amount, new = old[40].split("$")[1][:6], old.copy()
    new[40], new[77] = old[40].replace(amount, "7,700"), old[77].replace("any", "earlier")
    first = typeset(tmp_path / "a.pdf", old, 10, "Service Agreement")
    second = typeset(tmp_path / "b.pdf", new, 13, "Service Agreement", "- {page} -", hyphenate=True)
    done = cli("compare", "a.pdf", "b.pdf", "--json")
    assert done.returncode == 1 and json.loads(done.stdout)["changes"] == [
        {"old": amount, "new": "7,700", "old_page": page_of(first, amount), "new_page": page_of(second, "7,700")},
        {"old": "any", "new": "earlier", "old_page": page_of(first, "78. "), "new_page": page_of(second, "earlier")},
    ]
    shown = cli("compare", "a.pdf", "b.pdf", "--html", "changes.html").stdout
    assert "[-any-]" in shown and "{+earlier+}" in shown
    assert "<ins>earlier</ins>" in (tmp_path / "changes.html").read_text("utf-8")


def test_a_chinese_contract_likewise(tmp_path):
    new = chinese_clauses()
    new[50] = new[50].replace("并且", "或者")
    old = typeset(tmp_path / "a.pdf", chinese_clauses(), 10, "档案保管合同", "第 {page} 页 共 {pages} 页")
    assert words(compare(old, typeset(tmp_path / "b.pdf", new, 14, "档案保管合同", "{page}"))) == [("并且", "或者")]


@pytest.mark.parametrize(("name", "frame"), [("b.txt", "{}\n\n"), ("b.md", "{}\n\n"), ("b.html", "<p>{}</p>")])
def test_other_formats_have_no_pages(tmp_path, name, frame):
    old = typeset(tmp_path / "a.pdf", clauses(30), head="Service Agreement", hyphenate=True)
    (tmp_path / name).write_text("".join(map(frame.format, clauses(30))).replace("any", "all", 1))
    [change] = compare(old, tmp_path / name).changes
    assert (change.old, change.new, change.old_page, change.new_page) == ("any", "all", 1, None)


def test_revisions_and_their_signatures(tmp_path):
    path = sign(save(book(), tmp_path / "a.pdf"))
    revise(path, lambda document: write(document[0], "The price is 900.", top=400))
    whole = compare(path)
    assert words(whole) == [("", "The price is 900.")] and others(whole, "signatures") == [("added", "Signature")]
    assert (whole.old.revision, whole.new.revision) == (1, 3) and not compare(path, revisions=(1, 2)).changes
    [later] = [each for each in compare(path, revisions=(2, None)).differences if each.subject == "signatures"]
    assert "changed since: page content" in str(later.new) and "changed" not in str(later.old)
    with pytest.raises(UsageError, match="no revision 4: the file has 3"):
        compare(path, revisions=(1, 4))
    with pytest.raises(UsageError, match="only one revision"):
        compare(save(book(), tmp_path / "b.pdf"))


def test_a_comment_is_no_change_to_the_words(tmp_path):
    path = revise(save(book(), tmp_path / "a.pdf"), lambda document: document[0].add_text_annot((90, 90), "Too low?"))
    [comment] = [each for each in compare(path).differences if each.subject == "comments"]
    assert (comment.fate, str(comment.new), comment.new_page) == ("added", "Too low?", 1) and not compare(path).changes


def chart(heights, format="png"):
    image = Image.new("RGB", (400, 300), "white")
    for index, height in enumerate(heights):
        ImageDraw.Draw(image).rectangle((30 + 70 * index, 290 - height, 80 + 70 * index, 290), "navy")
    image.save(data := io.BytesIO(), format)
    return data.getvalue()


def illustrated(path, pictures, width=300):
    document = book(3)
    for page, picture in zip(document, pictures, strict=False):
        page.insert_image((100, 300, 100 + width, 300 + width * 0.75), stream=picture)
        write(page, f"Figure {page.number + 1}: Tides", top=320 + width * 0.75, left=100)
    return save(document, path)


def test_figures_are_compared_by_their_look(tmp_path):
    bars = [100, 250, 180, 60, 200]
    old = illustrated(tmp_path / "a.pdf", [chart(bars), chart(bars[::-1])])
    pictures = [chart(bars, "jpeg"), chart([200, 85, 180, 250, 100]), chart([90, 20, 270, 30, 60])]
    found = compare(old, illustrated(tmp_path / "b.pdf", pictures, 370))
    assert others(found, "figures") == [("changed", "Figure 2: Tides"), ("added", "Figure 3: Tides")]
    assert comparison_html(found).count(b"data:image/png") == 3


def test_metadata_links_and_watermarks_leave_the_exit_status_alone(cli, tmp_path):
    for name, title, address in ("a", "Draft", "https://a.example/"), ("b", "Final\x1b[2J<i>", "https://b.example/"):
        document = book(4, title=title)
        document[0].insert_text((72, 400), "pay here")
        document[0].insert_link({"kind": pymupdf.LINK_URI, "from": pymupdf.Rect(70, 388, 120, 404), "uri": address})
        for page in document if name == "b" else ():
            page.insert_text((200, 40), "Reading room copy", fontsize=8)
        save(document, tmp_path / f"{name}.pdf")
    done = cli("compare", "a.pdf", "b.pdf", "--json")
    found = json.loads(done.stdout)
    assert done.returncode == 0 and not found["changes"] and found["metadata"][0]["old"] == "Draft"
    assert found["links"][0]["new"] == "https://b.example" and found["margins"][0]["name"] == "Reading room copy"
    assert "\x1b" not in cli("compare", "a.pdf", "b.pdf", "--html", "c.html").stdout
    assert "<i>" not in (tmp_path / "c.html").read_text("utf-8")


def test_the_closing_lines_count_what_differs_beside_the_words(cli, tmp_path):
    for name in "Draft", "Final":
        save(book(subject=name), tmp_path / f"{name}.pdf")
    assert cli("compare", "Draft.pdf", "Final.pdf").stdout.endswith("the same\ndifferences beside the words: 1\n")


def test_hidden_words_stay_out(tmp_path):
    document = book(title="On Zebedee", subject="Zebedee")
    write(document[0], "The witness is Zebedee", top=400)
    document[0].draw_rect(document[0].search_for("Zebedee")[0], fill=0)
    found = compare(save(book(), tmp_path / "a.pdf"), save(document, tmp_path / "Zebedee.pdf"))
    assert (
        "Zebedee" not in repr(found) and "witness" in found.changes[0].new and "hides words" in str(found.warnings[0])
    )


def test_status_2_where_it_cannot_be_told(cli, tmp_path):
    save(document := book(2), tmp_path / "a.pdf")
    picture = document[1].get_pixmap(dpi=100)
    document.delete_page(1)
    (page := document.new_page()).insert_image(page.rect, pixmap=picture)
    save(document, tmp_path / "scan.pdf")
    done = cli("compare", "a.pdf", "scan.pdf", "--no-ocr")
    assert (
        done.returncode == 2 and "scan.pdf: not all could be read" in done.stderr and prose(2)[:20] not in done.stdout
    )
    done = cli("compare", "a.pdf", "missing.pdf", "--json")
    assert (done.returncode, done.stdout) == (2, "") and "missing.pdf: cannot be read" in done.stderr


def test_a_locked_file_needs_its_password(tmp_path):
    old = save(book(), tmp_path / "a.pdf")
    new = save(book(), tmp_path / "b.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="sesame")
    with pytest.raises(LockedError, match=r"b\.pdf: it needs a password"):
        compare(old, new)
    assert not compare(old, new, password="sesame").changes
