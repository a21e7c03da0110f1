"""Updates, compiles and checks one catalogue of one language."""

import io
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from inspector.translation.catalogue import FOLDER, Catalogue
from translations.source import Text


def po_path(language: str, catalogue: str) -> Path:
    return FOLDER / language / f"{catalogue}.po"


def read(path: Path) -> Catalog:
    if not path.exists():
        header = "# Brought up to date and compiled by `python -m translations`."
        catalog = Catalog(path.parent.name, header_comment=header, project="archive-inspector", fuzzy=False)
        catalog.version = catalog.msgid_bugs_address = catalog.last_translator = catalog.language_team = "none"
        catalog.revision_date = catalog.creation_date
        return catalog
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def update(path: Path, texts: list[Text]) -> None:
    """Adds the new texts and drops those that are gone. A reworded one keeps its translation, marked fuzzy."""
    catalog = read(path)
    catalog.update(_template(texts), update_creation_date=False)
    write(path, catalog)


def write(path: Path, catalog: Catalog) -> None:
    """The .po file, and the .mo file that the program reads."""
    for entry in catalog:
        entry.flags &= {"fuzzy"}  # Babel guesses at formats, and takes "50% of" for one
    text = io.BytesIO()
    write_po(text, catalog, width=120, ignore_obsolete=True)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.getvalue().rstrip() + b"\n")
    path.with_suffix(".mo").write_bytes(_compiled(catalog))


def faults(path: Path, texts: list[Text]) -> Iterator[str]:
    catalog, wanted = read(path), _template(texts)
    for entry in wanted:
        if entry.id and not catalog.get(entry.id, entry.context):
            yield f"not in the catalogue: {entry.id!r}"
    for entry in catalog:
        if entry.id and (fault := _fault(entry, wanted)):
            yield f"{fault}: {entry.id!r}"
    compiled = path.with_suffix(".mo")
    if not compiled.exists() or _entries(compiled.read_bytes()) != _entries(_compiled(catalog)):
        yield f"not compiled from its .po file: {compiled.name}"


def _fault(entry: Message, wanted: Catalog) -> str:
    english = entry.id[-1] if entry.pluralizable else entry.id
    translations = entry.string if entry.pluralizable else [entry.string]
    if not wanted.get(entry.id, entry.context):
        return "no longer in the source"
    if not all(translations):
        return "untranslated"
    if entry.fuzzy:
        return "marked fuzzy"
    if any(_fields(each) != _fields(english) for each in translations):
        return "its parameters differ"
    return ""


def _fields(template: str) -> set[tuple[str, str | None, str | None]] | None:
    try:
        return {
            (name, form, conversion) for _, name, form, conversion in Formatter().parse(template) if name is not None
        }
    except ValueError:  # a lone brace
        return None


def _template(texts: list[Text]) -> Catalog:
    template = Catalog()
    for text in texts:
        english = (text.english, text.plural) if text.plural else text.english
        template.add(english, locations=[(text.place, None)], context=text.code)
    return template


def _compiled(catalog: Catalog) -> bytes:
    compiled = io.BytesIO()
    write_mo(compiled, catalog)
    return compiled.getvalue()


def _entries(compiled: bytes) -> dict[object, str]:
    """Without the header, which names the version of Babel."""
    return {key: text for key, text in Catalogue(io.BytesIO(compiled))._catalog.items() if key}
