import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.model.errors import UsageError
from inspector.workers.file_lists import read_list
from inspector.workers.passed_over import PassedOver

NAMES = ["Smith, J.pdf", "box/年报; 2020.pdf", "lost.pdf"]
TABLES = {
    "titled": 'path\n"Smith, J.pdf"\nbox/年报; 2020.pdf\nlost.pdf\n',
    "typed": "Smith, J.pdf\nbox/年报; 2020.pdf\nlost.pdf",
    "semicolons": 'sep=;\nNr;Datei\n1;Smith, J.pdf\n2;"box/年报; 2020.pdf"\n;\n3;lost.pdf\n',
    "under a title": "馆藏清单\t\n\n序号\t文件路径\n1\tSmith, J.pdf \n2\tbox\\年报; 2020.pdf\n3\tlost.pdf\n",
    "beside names": 'Name,Folder,Full Path\nx.pdf,.,"Smith, J.pdf"\ny.pdf,box,box/年报; 2020.pdf\nz.pdf,.,lost.pdf\n',
}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("table", TABLES)
def test_a_table_gives_its_paths_however_it_was_saved(tmp_path, table, encoding):
    (tmp_path / "box").mkdir()
    for name in NAMES[:2]:
        (tmp_path / name).touch()
    (file := tmp_path / "list.csv").write_text(TABLES[table], encoding, newline="\r\n")
    assert [entry.path for entry in read_list(file)] == [str(tmp_path / name) for name in NAMES]


def test_hashes_are_taken_and_a_row_with_no_path_is_accounted_for(tmp_path):
    (file := tmp_path / "list.csv").write_text("SHA-256,path\nAB,a.pdf\nCD,\n")
    assert read_list(file, passed_over := PassedOver()) == [(str(tmp_path / "a.pdf"), "ab")]
    assert "line 3" in str(list(passed_over.lines())[1])


def test_a_table_without_paths_is_refused(tmp_path):
    (file := tmp_path / "sums.csv").write_text("year,sum\n2020,5\n")
    with pytest.raises(UsageError, match="no column holds paths"):
        read_list(file)


@given(st.lists(st.text("ab ,;'|\"", max_size=6).map("x{}.pdf".format), min_size=1), st.sampled_from(",;\t"))
def test_any_names_survive_a_spreadsheet(tmp_path_factory, names, delimiter):
    file, table = tmp_path_factory.getbasetemp() / "list.csv", io.StringIO()
    csv.writer(table, delimiter=delimiter).writerows([("id", "path"), *enumerate(names)])
    file.write_bytes(table.getvalue().encode())
    assert [entry.path for entry in read_list(file)] == [str(file.with_name(name)) for name in names]
