"""Finds the small readings beside Chinese and Japanese characters, which would break the sentence."""

import re
from bisect import bisect_left, bisect_right

from inspector.model.page import Line
from inspector.text.join_lines import is_unspaced

# Against the characters that they explain: readings are set at about half their size.
RUBY_SIZE = 0.66
# In ems of those characters, from baseline to baseline.
NEAREST, FARTHEST = 0.7, 1.5
KANA = re.compile(r"[\u3041-\u30ff\u3105-\u312f\sˊˇˋ˙]+")
PINYIN = re.compile(r"[a-zA-Zɑɡüāáǎàēéěèīíǐìōóǒòūúǔùǖǘǚǜ\u0300-\u030c'’\s]+")
# Only these two marks set pinyin apart from French or Spanish.
PINYIN_ONLY = re.compile("[āǎēěīǐōǒūǔǖǘǚǜ]")


def find_ruby(lines: list[Line], body_size: float) -> list[Line]:
    foreign = [line for line in lines if not line.text.isascii()]
    kana = [line for line in foreign if line.main.size < RUBY_SIZE * body_size and KANA.fullmatch(line.text)]
    if not PINYIN_ONLY.search("".join([line.text for line in foreign])):
        return kana
    bases = sorted((line for line in foreign if any(map(is_unspaced, line.text))), key=lambda line: line.main.baseline)
    baselines = [line.main.baseline for line in bases]

    def is_over_characters(line: Line) -> bool:
        y, reach = line.main.baseline, FARTHEST * 3 * line.main.size
        return any(
            line.main.size < RUBY_SIZE * base.main.size
            and NEAREST < (base.main.baseline - y) / base.main.size < FARTHEST
            and line.x0 < base.x1
            and base.x0 < line.x1
            for base in bases[bisect_left(baselines, y) : bisect_right(baselines, y + reach)]
        )

    return kana + [line for line in lines if PINYIN.fullmatch(line.text) and is_over_characters(line)]
