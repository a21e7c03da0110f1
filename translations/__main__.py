"""python -m translations [CATALOGUE...]: updates and compiles the catalogues, and lists what is left to do."""

import sys

from inspector.translation.language import TRANSLATED
from translations.po_files import faults, po_path, update
from translations.texts import CATALOGUES, texts_of


def main(names: list[str]) -> int:
    if unknown := set(names) - set(CATALOGUES):
        sys.exit(f"no such catalogue: {', '.join(sorted(unknown))} (there are {', '.join(CATALOGUES)})")
    left = []
    for name in names or CATALOGUES:
        texts = texts_of(name)
        for path in (po_path(language, name) for language in TRANSLATED):
            update(path, texts)
            left += [f"{path.parent.name}/{path.name}: {fault}" for fault in faults(path, texts)]
    print(*left, f"{len(left)} left to do", sep="\n")
    return 1 if left else 0


sys.exit(main(sys.argv[1:]))
