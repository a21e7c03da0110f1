import json

import pytest
from lxml import html
from typer.testing import CliRunner

from inspector import Finding, Report, Severity, Verdict, __version__, rule
from inspector.cli.app import build_app
from inspector.formats.writers.condition_report import condition_report, condition_section
from inspector.formats.writers.evidence import evidence_boxes, evidence_in_words
from inspector.model.condition import Condition
from inspector.model.report import condition_of
from tests.making import book, save


def report(path, condition, *findings):
    return Report(path, "ab", 9, 1, Verdict.SKIP, "fine", list(findings), condition=condition)


def test_the_worst_condition_wins_and_an_old_rule_implies_none():
    old = rule("old", Severity.ERROR)(lambda facts: [Finding("text")])
    risky = rule("risky", Severity.INFO, condition=Condition.AT_RISK)(lambda facts: [Finding("text")])
    altered = rule("altered", Severity.INFO, condition=Condition.ALTERED)(lambda facts: [Finding("text")])
    assert condition_of(old(None), Verdict.GARBLED) is Condition.SOUND
    assert condition_of(old(None) + altered(None) + risky(None), Verdict.SKIP) is Condition.ALTERED
    assert condition_of(risky(None), Verdict.LOCKED) is Condition.UNKNOWN
    assert condition_of([], Verdict.CORRUPT) is Condition.DAMAGED


def test_the_report_lists_the_worst_first_and_keeps_text_as_text():
    finding = Finding("<script>alert(1)</script>", [2, 3], {"name": "<img src=x>"}, "rule", Severity.ERROR, "Act.")
    reports = [report("a.pdf", Condition.SOUND), report("<b>.pdf", Condition.DAMAGED, finding)]
    page = html.fromstring(condition_report([*reports, report("c.pdf", Condition.AT_RISK)]))
    assert page.xpath("//h3/text()") == ["<b>.pdf", "c.pdf", "a.pdf"]
    assert not page.xpath("//script | //img")
    assert all(words in page.text_content() for words in (finding.message, "p. 2-3", __version__, "<img src=x>"))
    assert "4 not listed" in condition_section(reports, {Condition.SOUND: 5, Condition.DAMAGED: 1})


def test_evidence_is_put_in_words():
    boxes = [{"page": 3, "box": (72, 144, 144, 156)}]
    finding = Finding("", [], {"boxes": boxes, "byte_range": [0, 9], "opened": False, "none": []})
    assert list(evidence_in_words(finding)) == [
        ("page 3", "51 mm from the top, 25 mm from the left, 26 × 4 mm"),
        ("byte range", "0, 9"),
        ("opened", "no"),
    ]
    assert evidence_boxes(finding) == {3: [(72, 144, 144, 156)]}
    assert evidence_boxes(Finding("", [], {"boxes": [{"page": 1, "box": "abcd"}, 7]})) == {}


@pytest.mark.parametrize(("level", "status"), [("at-risk", 1), ("damaged", 0), ("warning", 1), ("error", 0)])
def test_fail_on_gates_a_script(tmp_path, level, status):
    document = book()
    document.xref_set_key(document.pdf_catalog(), "OpenAction", "<</S/JavaScript/JS(1)>>")
    path, page = save(document, tmp_path / "a.pdf"), tmp_path / "report.html"
    result = CliRunner().invoke(build_app(), ["check", str(path), "--json", "--fail-on", level, "--html", str(page)])
    assert (result.exit_code, json.loads(result.stdout)["condition"]) == (status, "at_risk")
    assert "active-content" in page.read_text("utf-8")


def test_forensics_takes_many_files_and_goes_on_past_a_bad_one(tmp_path):
    (tmp_path / "a.pdf").write_text("not a PDF")
    paths = [tmp_path / "a.pdf", *(save(book(), tmp_path / name) for name in ("b.pdf", "c.pdf"))]
    page = tmp_path / "report.html"
    result = CliRunner().invoke(build_app(), ["forensics", str(tmp_path), "--json", "--html", str(page)])
    assert (result.exit_code, [json.loads(line)["path"] for line in result.stdout.splitlines()]) == (
        1,
        list(map(str, paths[1:])),
    )
    assert "a.pdf: it is not a PDF" in result.stderr and "Not examined" in page.read_text("utf-8")
