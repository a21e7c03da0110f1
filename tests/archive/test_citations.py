import json

import pytest

from inspector.archive.citations import Work, citations
from inspector.archive.manifest import Choices, CitationStyle, Description
from inspector.text.people import split_names
from tests.archive.shelving import edit

PAPER = Description(
    "", "", "刘峤; 李杨; 段宏; 刘瑶", "2016", "计算机研究与发展", "", "53", "3", "582–600", "10.7544/a_b"
)
BOOK = Description("", "", "Jan van der Berg; Mei-Ling Wu", "2020", publisher="Ebb & Flow", isbn="9780000000002")
WORKS = [Work("Z1", "知识图谱", PAPER), Work("R2", "100% {Tides}", BOOK, "xii"), Work("D3", "Notes", Description())]


def test_gbt7714():
    assert citations(WORKS, CitationStyle.GBT7714).splitlines() == [
        "[1] 刘峤, 李杨, 段宏, 等. 知识图谱[J]. 计算机研究与发展, 2016, 53(3): 582-600. DOI:10.7544/a_b.",
        "[2] VAN DER BERG J, WU M L. 100% {Tides}[M]. Ebb & Flow, 2020: xii.",
        "[3] Notes[Z].",
    ]


def test_bibtex_keeps_text_as_text():
    paper, book, notes = citations(WORKS, CitationStyle.BIBTEX).split("\n\n")
    assert paper.startswith("@article{Z1,\n  author = {{刘峤} and {李杨}") and "pages = {582--600}" in paper
    assert "doi = {10.7544/a_b}" in paper and "author = {van der Berg, Jan and Wu, Mei-Ling}" in book
    assert r"title = {{100\% \textbraceleft{}Tides\textbraceright{}}}" in book and r"{Ebb \& Flow}" in book
    assert notes == "@misc{D3,\n  title = {{Notes}},\n}\n"


def test_ris_and_csl():
    ris = citations(WORKS, CitationStyle.RIS)
    assert ris.startswith("TY  - JOUR\n") and "SP  - 582\nEP  - 600\n" in ris and ris.count("ER  - \n") == 3
    paper, book, notes = json.loads(citations(WORKS, CitationStyle.CSL_JSON))
    assert (paper["author"][0], paper["issued"]) == ({"literal": "刘峤"}, {"date-parts": [[2016]]})
    assert book["author"][0] == {"family": "van der Berg", "given": "Jan"}
    assert notes == {"id": "D3", "type": "document", "title": "Notes"}


@pytest.mark.parametrize(
    ("authors", "names"),
    [
        ("Ann Roe, Bo Li and Cy Young", ["Roe, Ann", "Li, Bo", "Young, Cy"]),
        ("Roe, Ann B.; de Vries, Jan", ["Roe, Ann B.", "de Vries, Jan"]),
        ("Roe AB", ["Roe, AB"]),
        ("张三、李四", ["张三", "李四"]),
        ("张三 李四", ["张三", "李四"]),
        ("Osamu Aoki (青木 修)", ["Aoki, Osamu"]),
        ("Food and Drug Office; R Core Team", ["Food and Drug Office", "R Core Team"]),
    ],
)
def test_names(authors, names):
    assert [name.inverted for name in split_names(authors)] == names


def test_the_command_cites_the_edited_record(library, folder, cli):
    edit(library, "R213", Choices(title_zh="", author="Fei Li", year="2023", publisher="Flatiron"))
    assert cli("cite", "r213", "--style", "gbt7714").stdout == "LI F. The Worlds I See[M]. Flatiron, 2023.\n"
