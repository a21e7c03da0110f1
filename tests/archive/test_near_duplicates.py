from tests.contracts import clauses, typeset


def test_the_later_of_two_near_duplicates_gets_a_note_in_any_format(library, tmp_path):
    typeset(tmp_path / "in/A1_Agreement.pdf", clauses(40), 10, "Service Agreement")
    typeset(tmp_path / "in/A2_Other.pdf", clauses(40, seed=100))
    typeset(tmp_path / "in/A3_Reprint.pdf", clauses(40), 13, hyphenate=True)
    notes = [outcome.result().notes for outcome in library.add_all([tmp_path / "in"], jobs=1)]
    assert notes[:2] == [[], []] and notes[2][0].startswith("a near-duplicate of A1: about ")
    (path := tmp_path / "A4_Draft.txt").write_text("\n\n".join(clauses(40, seed=100)).replace("any", "all", 1))
    assert "near-duplicate of A2" in library.add(path).notes[0] and not library.add(path).notes
    assert [(each.entry.doc_id, each.like.doc_id) for each in library.near_duplicates()] == [("A3", "A1"), ("A4", "A2")]
