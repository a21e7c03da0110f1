import json
from pathlib import Path

import msgspec

from inspector.model.forensics import ActionKind, SignatureStatus
from inspector.model.hidden import Concealment
from inspector.model.report import Report
from inspector.model.version_1 import current_code, load_stored

STORED = Path(__file__).parents[1] / "stored/library-1/T1/meta/T1_report.json"


def test_a_report_of_version_1_loads_with_codes_for_its_sentences():
    stored = json.loads(STORED.read_bytes())
    stored["facts"]["structure"]["xref_faults"] = ["the chain of tables loops back on itself"]
    stored["facts"]["forensics"] |= {
        "hidden": [{"page": 1, "box": [0, 0, 9, 9], "reason": "under a box, an image or hatching", "letters": 5}],
        "signatures": [{"field": "S", "object": 7, "status": "intact, signer not verified", "problem": ""}],
        "actions": [{"kind": "launch action", "trigger": "on a click", "object": 8}],
        "faults": ["attachments"],
    }
    report = load_stored(stored, Report)
    forensics = report.facts.forensics
    assert str(report.facts.structure.xref_faults[0]) == "the chain of tables loops back on itself"
    assert forensics.hidden[0].reason is Concealment.COVERED
    assert (forensics.signatures[0].status, forensics.signatures[0].problem) == (SignatureStatus.NOT_VERIFIED, None)
    assert (forensics.actions[0].kind, str(forensics.actions[0].trigger)) == (ActionKind.LAUNCH, "on a click")
    for codec in msgspec.json, msgspec.msgpack:
        assert load_stored(codec.decode(codec.encode(report)), Report) == report


def test_only_old_sentences_become_codes():
    assert [current_code(reason) for reason in ("off the page", "running head")] == ["off-page", "running head"]
