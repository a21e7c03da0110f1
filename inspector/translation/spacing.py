"""Chinese has a space beside Latin letters and digits, and none between its own characters.

A translator cannot know which of the two a field will begin or end with, so the space is settled once it is filled.
"""

import re

HAN = "[\u3400-\u9fff]"


def spaced_for(template: str, name: str, value: str) -> str:
    """The template with the right spaces between its own characters and this field."""
    if not value:
        return template
    template = re.sub(rf"(?<={HAN}) ?(?=\{{{name}\}})", " " * value[0].isascii(), template)
    return re.sub(rf"(?<=\{{{name}\}}) ?(?={HAN})", " " * value[-1].isascii(), template)
