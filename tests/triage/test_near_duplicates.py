import os
import random

import pymupdf
from hypothesis import given, settings
from hypothesis import strategies as st

import inspector
from inspector.model.sketch import BINS, Sketch
from inspector.model.source import Source
from inspector.text.sketching import sketch_of
from inspector.triage.near_duplicates import enter_sketch, link_sketches
from inspector.triage.result_rows import failed_result
from inspector.triage.store import Store
from tests.contracts import chinese_clauses, clauses, typeset
from tests.making import prose, save


def near(shelf, out, **options):
    results = inspector.triage(shelf, out, jobs=1, **options).results()
    return {os.path.basename(r.path): os.path.basename(r.near_duplicate_of) for r in results if r.near_duplicate_of}


def test_another_printing_and_a_stamped_copy_are_pointed_out_until_the_first_is_gone(tmp_path):
    shelf, out = tmp_path / "shelf", tmp_path / "out"
    first = typeset(shelf / "a.pdf", clauses(40), 10, "Service Agreement")
    typeset(shelf / "b.pdf", clauses(40), 13, hyphenate=True)
    for page in (stamped := pymupdf.open(first)):
        page.insert_text((30, 20), "Downloaded by reader 20417")
    save(stamped, shelf / "c.pdf")
    save(pymupdf.open(first), shelf / "locked.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="sesame")
    typeset(shelf / "other.pdf", clauses(40, seed=100))
    (shelf / "same.pdf").write_bytes(first.read_bytes())
    assert near(shelf, out, password="sesame") == {"b.pdf": "a.pdf", "c.pdf": "a.pdf"}
    assert "Near-duplicates" in (out / "summary.html").read_text("utf-8")
    first.unlink()
    assert near(shelf, out) == {"c.pdf": "b.pdf", "same.pdf": "b.pdf"}


def test_one_form_filled_in_twice_is_two_documents_but_an_altered_amount_is_not():
    def invoice(number, goods, total):
        return sketch_of([f"Invoice {number}. {prose(1, 12)} For: {goods} {prose(2, 12)} Total: {total}"])

    first = invoice(20417, prose(3, 4), "1,250.00")
    assert first.resemblance(invoice(20417, prose(3, 4), "7,250.00"))
    assert first.resemblance(invoice(20418, prose(3, 4), "7,250.00")) is None
    assert first.resemblance(invoice(20417, prose(4, 4), "1,250.00")) is None


def test_chinese_is_sketched_whatever_its_line_breaks_and_punctuation():
    text = "".join(chinese_clauses())
    broken = "\n".join(text.replace("，", ", ").split("应当")).replace("\n", "应\n当")
    assert sketch_of([text]).resemblance(sketch_of([broken])) == 1


@settings(derandomize=True)
@given(st.lists(st.text(max_size=200), max_size=4), st.lists(st.text(max_size=200), max_size=4))
def test_the_sketches_of_parts_merge_into_that_of_the_whole(first, second):
    assert Sketch.merged([sketch_of(first), sketch_of(second)]) == sketch_of(first + second)


def test_many_copies_of_one_text_cost_a_fixed_number_of_links_each(tmp_path):
    pick = random.Random(0).randbytes
    shared = pick(4 * BINS)
    with Store(tmp_path, create=True) as store:
        for number in range(300):
            enter_sketch(store.db, str(number), Sketch(shared[:-8] + pick(8), b"", 10_000))
        link_sketches(store.db)
        [(files, links)] = store.db.execute("SELECT count(DISTINCT file_id), count(*) FROM resemblances")
    assert files == 300 and links <= 8 * files


def test_copies_point_to_the_first_path_in_whatever_order_they_were_checked(tmp_path):
    sketch, names = Sketch(random.Random(0).randbytes(4 * BINS), b"", 10_000), [f"/{n:02}.pdf" for n in range(12)]
    with Store(tmp_path, create=True) as store:
        for name in reversed(names):
            result = failed_result(Source.of(name), "")
            result.file_id = name[::-1]
            store.put(name, "", "", "", result, None, None, sketch)
        link_sketches(store.db)
        pointed = [result.near_duplicate_of for result in store.results()]
    assert pointed == [None] + [names[0]] * 11
