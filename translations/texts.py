"""Gathers the English texts of each catalogue."""

import pkgutil
from collections.abc import Iterator
from pathlib import Path

from translations import foreign
from translations.source import Text, evidence_labels, texts_in, type_names

ROOT = Path(__file__).parent.parent
CATALOGUES = ("core", "app")
APP_FOLDERS = ("inspector/tui/", "inspector/api/workbench/")
SIGNATURE_EVIDENCE = ("inspector/model/forensics.py", "inspector/forensics/dossier_tables.py")
TYPE_TABLES = ("inspector/formats/identify.py", "inspector/formats/magic_bytes.py")
# Plain strings that reach a message as its `cipher`, `format`, `type` or `purpose`.
PARAMETERS = ("empty", "program", "reading a bucket", "text", "Standard V{version} R{revision} {bits}-bit {method}")
# Their values are stored in English, and shown through `worded`.
SHOWN_ENUMS = (
    "inspector.archive.events:EventKind",
    "inspector.archive.fixity:Fault",
    "inspector.archive.manifest:Action",
    "inspector.document.model:Omission",
    "inspector.model.diagnosis:PageKind",
    "inspector.model.dossier:Extractable",
    "inspector.model.fonts:FontHealth",
    "inspector.model.outline:OutlineSource",
    "inspector.model.page:Route",
    "inspector.model.report:Severity",
)


def texts_of(catalogue: str) -> list[Text]:
    paths = [*(ROOT / "inspector").rglob("*.py"), *(ROOT / "rules").rglob("*.py")]
    texts = [
        text
        for place in sorted(path.relative_to(ROOT).as_posix() for path in paths)
        if place.startswith(APP_FOLDERS) is (catalogue == "app")
        for text in texts_in((ROOT / place).read_text(encoding="utf-8"), place)
    ]
    if catalogue == "core":
        texts += [*_enum_texts(), *_rule_texts(), *_evidence_texts(), *_help_texts()]
        texts += [text for place in TYPE_TABLES for text in type_names((ROOT / place).read_text("utf-8"), place)]
        texts += [Text(english, "translations/texts.py") for english in PARAMETERS]
        texts += [
            Text(english, "translations/foreign.py") for english in (*foreign.TYPER, *foreign.SYSTEM, *foreign.SETTINGS)
        ]
    return [text for text in texts if text.english and text.code != "verbatim"]


def _enum_texts() -> Iterator[Text]:
    for enum in map(pkgutil.resolve_name, SHOWN_ENUMS):
        yield from (Text(member.value, f"enum:{enum.__name__}", enum.__name__) for member in enum)


def _evidence_texts() -> Iterator[Text]:
    for path in [*sorted((ROOT / "rules").glob("*.py")), *(ROOT / place for place in SIGNATURE_EVIDENCE)]:
        yield from evidence_labels(path.read_text(encoding="utf-8"), path.relative_to(ROOT).as_posix())


def _rule_texts() -> Iterator[Text]:
    """A rule's docstring is its explanation and its advice."""
    from inspector.diagnosis.rules import installed_rules

    for rule in installed_rules().values():
        if rule.check.__module__.startswith("inspector_rules."):
            yield from (Text(english, f"rule:{rule.name}") for english in (rule.explanation, rule.advice))


def _help_texts() -> Iterator[Text]:
    """Help needs no marks: it is translated when it is shown, a paragraph at a time."""
    from typer.main import get_command

    from inspector.cli.app import build_app
    from inspector.cli.translated_typer import UNWRAPPED, WORDS_IN_EXAMPLES, help_paragraphs

    program = get_command(build_app())
    for name, command in [("inspector", program), *sorted(program.commands.items())]:
        for help_text in [command.help, command.epilog, *(each.help for each in command.params)]:
            for paragraph in help_paragraphs(help_text or ""):
                words = WORDS_IN_EXAMPLES.findall(paragraph) if paragraph.startswith(UNWRAPPED) else [paragraph]
                yield from (Text(english, f"help:{name}") for english in words)
