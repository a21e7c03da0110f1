"""Finds what a question asks about: its words, without those that only make it a question or a sentence."""

import re
from collections.abc import Iterator

from inspector.archive.search.tokens import PIECE, UNSPACED, fold

ASKING = re.compile(
    r"^\W*(?:what|how|why|when|where|which|who|whom|whose|is|are|can|could|do|does|did|should|will|would|explain)\b.* "
    r"|[?？]\s*$|什么|如何|怎[么样]|为何|哪|是否|多少|[吗呢]\W*$"
)
FUNCTION_WORDS = frozenset(
    re.findall(
        r"\S+",
        """
        a about after all also am an and any are as at be been before being between but by can could d did do does doing
        during each explain for from had happen happens has have he her here his how i if in inside into is it its ll m
        many may me mean means might much must my need of on one or our own please re s several shall she should so some
        t tell than that the their them then there these they this those to us ve want was way we were what when where
        whether which while who whom whose why will with would you your
        什么 什么样 什么时候 是什么 为什么 为何 如何 怎么 怎样 怎么样 怎么办 哪 哪些 哪个 哪里 哪儿 哪种 哪几种
        是否 是不是 有没有 多少 谁 啥 吗 呢 吧 啊 呀 的 地 得 了 着 过 是 有 在 和 与 及 或 或者 以及 把 被 对
        对于 关于 从 到 给 为 向 让 用 中 里 上 下 时 时候 后 以后 之间 我 你 他 她 它 我们 你们 他们 这 那 这个
        那个 这些 那些 其 之 个 一个 一些 一下 请 请问 可以 能 能够 会 要 应 应该 该 需要 才 才能 就 都 也 还 又
        做 叫 指 意思 进行 如果
        """,
    )
)
HAS_UNSPACED = re.compile(f"[{UNSPACED}]")


def is_question(text: str) -> bool:
    return bool(ASKING.search(fold(text)))


def content_words(term: str) -> Iterator[str]:
    """The folded words of a term that has no spaces, in order."""
    for piece in PIECE.findall(fold(term)):
        yield from (word for word in _cut(piece) if word not in FUNCTION_WORDS)


def shorter_words(word: str) -> list[str]:
    """The words within a long Chinese one, since a text may have them apart."""
    if len(word) < 3 or not HAS_UNSPACED.match(word):
        return []
    import rjieba

    return [part for part in rjieba.cut_for_search(word) if part != word and part not in FUNCTION_WORDS]


def _cut(piece: str) -> list[str]:
    if len(piece) < 3 or not HAS_UNSPACED.match(piece):
        return [piece]
    import rjieba

    return list(rjieba.cut(piece))
