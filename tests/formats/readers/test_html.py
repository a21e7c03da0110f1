import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.document.model import Cell, Kind
from inspector.formats.readers.html import read_html
from inspector.model.errors import LimitError
from inspector.model.settings import Limits
from tests.making import prose

STORY = [prose(seed, 3) for seed in range(6)]
LINKS = "".join(f'<li><a href="/{n}">Another story that you might like to read, number {n}</a></li>' for n in range(9))
MENU = f"<div><ul>{LINKS}</ul></div>"
TEASERS = "".join(
    f'<div><h3><a href="/{n}">Elsewhere today, story {n}</a></h3><p>{prose(50 + n, 2)}</p></div>' for n in range(3)
)


def paragraphs(texts):
    return "".join(f"<p>{text}</p>" for text in texts)


def blocks(html):
    return read_html(html.encode(), Limits()).blocks


def texts(html):
    return [block.plain_text for block in blocks(html)]


@pytest.mark.parametrize(
    "page",
    [
        f"<nav>Home</nav><article>{paragraphs(STORY)}</article><aside>{prose(9)}</aside><footer>{prose(8)}</footer>",
        f"{MENU}<div><div>{paragraphs(STORY)}</div>{MENU}</div><p>© 2020</p>",
        f"<div class=a>{paragraphs(STORY)}</div><div class=b>{TEASERS}</div>",
        f"<div class=post>{paragraphs(STORY)}</div><div id=comments>{paragraphs(map(prose, range(9)))}</div>",
        f"<div class='page with-sidebar'><div class=sidebar>{prose(9, 2)}</div><div>{paragraphs(STORY)}</div></div>",
        f"<div class=c><div>{paragraphs(STORY[:5])}</div></div>{MENU}<div class=c><p>{STORY[5]}</p></div>",
        f"<div>{paragraphs(STORY[:3])}<div class=shareBox>Share this</div>{paragraphs(STORY[3:])}</div>",
        f"<table><tr><td><ul>{LINKS}</ul></td><td>{paragraphs(STORY)}</td></tr><tr><td>Contact</td></tr></table>",
        f"<form><div>{''.join(f'<div>{text}</div>' for text in STORY)}</div>{MENU}</form>",
        f"<div style='visibility: hidden'>{paragraphs(STORY)}</div>",
        f"<body>{paragraphs(STORY[:2])}</body></html>{paragraphs(STORY[2:])}",
    ],
    ids=[
        "semantic",
        "unnamed",
        "teasers",
        "comments",
        "sidebar",
        "split",
        "share",
        "table",
        "divs",
        "veiled",
        "early-end",
    ],
)
def test_the_article_is_found_whole_and_alone(page):
    assert texts(page) == STORY


def test_the_headline_is_kept_though_it_stands_apart():
    page = (
        f"<title>The harbour froze - Daily</title><h1>Daily</h1><div><h1>The harbour froze</h1><ul>{LINKS}</ul></div>"
    )
    assert texts(f"{page}<main>{paragraphs(STORY)}</main>") == ["The harbour froze", *STORY]


def test_a_manual_keeps_every_section_whatever_its_name():
    sections = {"comments": STORY[:1], "the-menu-bar": STORY[1:], "related-work": ["None."]}
    page = "".join(
        f'<section id="{name}"><h2><a href="#top">{name}</a><a href="#{name}">¶</a></h2>{paragraphs(body)}</section>'
        for name, body in sections.items()
    )
    assert [block.text for block in blocks(page) if block.kind is Kind.HEADING] == list(sections)


def test_code_lists_and_tables_keep_their_shape():
    code, first, inner, second, caption, table = blocks(
        "<pre>if a &lt; b:\n    <span class=comment># swap</span></pre>"
        "<ol start=3><li><p>one</p><ul><li>inner</ul><li>two</ol>"
        "<table><caption>Sums</caption><tr><th colspan=2>Year<tr><td>10<sup>3</sup><td>10<sup>3</sup></table>"
    )
    assert (code.kind, code.text) == (Kind.CODE, "if a < b:\n    # swap")
    assert [(item.level, item.number) for item in (first, inner, second)] == [(1, 3), (2, None), (1, 4)]
    assert (caption.kind, table.rows) == (Kind.CAPTION, [[Cell("Year", column_span=2)], [Cell("10³"), Cell("10³")]])


@pytest.mark.parametrize(
    "hidden",
    [
        "<span style='color: red; DISPLAY : none'>secret</span>",
        "<span hidden>secret</span>",
        "<span style='visibility:hidden'>secret</span>",
        "<span style='font-size:0px'>secret</span>",
        "<span style='opacity: 0'>secret</span>",
        "<span style='position:absolute;left:-9999px'>secret</span>",
        "<span class='a gone'>secret</span>",
        "<b id=away>secret</b>",
        "<script>secret</script><!-- secret --><template>secret</template>",
    ],
)
def test_hidden_words_stay_out(hidden):
    style = "<style>.a{display:inline} .gone,b#away{display:none} .gone.on{display:inline}"
    style += "@media print{.a{display:none}}</style>"
    assert texts(f"{style}<p>Seen {hidden}<span class='gone on'>and</span> <span class=a>kept</span>.") == [
        "Seen and kept."
    ]


@pytest.mark.parametrize(
    ("page", "is_seen"),
    [
        ("<p style='color:#FFF'>{}", False),
        ("<p><font color=white><b>{}</b></font>", False),
        ("<style>.x{color:rgb(254, 254, 254)}</style><div class=x><p>{}</div>", False),
        ("<style>body{background:#000} p{color:black}</style><p>{}", False),
        ("<style>.x{font-size:0}</style><div class=x><p>{}</div>", False),
        ("<p style='font-size:1px'>{}", False),
        ("<p style='color:transparent'>{}", False),
        ("<link rel=stylesheet href=a.css><p style='color:red;background:red'>{}", False),
        ("<link rel=stylesheet href=a.css><p style='color:white'>{}", True),
        ("<style>body{background:#123;color:white}</style><p>{}", True),
        ("<style>main .x{background:navy}</style><main><div class=x><p style='color:white'>{}</div>", True),
        ("<style>@media screen{p{background:navy}}</style><p style='color:white'>{}", True),
        ("<p style='color:white;background-image:url(a.png);background-color:white'>{}", True),
        ("<style>.x{position:absolute;color:white}</style><img src=a.png><p class=x>{}", True),
        ("<table><tr bgcolor=navy><td><font color=white>{}</font></table>", True),
        ("<div style='color:white;font-size:0'><p style='color:black;font-size:12px'>{}</div>", True),
    ],
)
def test_words_without_size_or_contrast_stay_out(page, is_seen):
    assert texts(page.replace("{}", "words")) == (["███"] if "p{color:black}" in page else ["words"] * is_seen)


def test_a_headline_may_say_more_than_the_title():
    page = f"<title>tide(1)</title><div><h1>tide(1) Manual Page</h1></div><div>{paragraphs(STORY)}</div>"
    assert texts(page) == ["tide(1) Manual Page", *STORY]


@pytest.mark.parametrize("imprint", ["© 2024 Harbour News", "主办：市档案馆 版权所有 京ICP备1号"])
def test_a_page_that_names_none_of_its_parts(imprint):
    found = blocks(f"<title>Dredging</title><p>Dredging</p>{paragraphs([*STORY, imprint])}")
    assert [block.text for block in found] == ["Dredging", *STORY] and found[0].kind is Kind.HEADING


def test_a_line_break_in_the_source_is_no_space_in_chinese():
    assert texts("<p>安静的\n  档案馆 and\nmore</p>") == ["安静的档案馆 and more"]


@pytest.mark.parametrize("depth", [300, 5000])
def test_deep_nesting_is_refused(depth):
    with pytest.raises(LimitError, match="nesting"):
        blocks("<div>" * depth + "words")


def test_fonts_left_open_are_no_nesting():
    assert texts("<p>" + "<font>a" * 400) == ["a" * 400]


TAGS = [
    "p",
    "div",
    "ul",
    "ol",
    "li",
    "table",
    "tr",
    "td",
    "th",
    "caption",
    "h1",
    "h2",
    "pre",
    "br",
    "a",
    "sup",
    "body",
    "article",
]


@given(
    st.lists(st.sampled_from([*(f"<{tag}>" for tag in TAGS), *(f"</{tag}>" for tag in TAGS), " word "]), max_size=30)
)
def test_tag_soup_loses_no_word_and_repeats_none(pieces):
    assert " ".join(texts("<body>" + "".join(pieces))).split().count("word") == pieces.count(" word ")


def test_a_short_section_beside_a_long_one_stays():
    page = f"<section><h2>Use</h2><div>{paragraphs(STORY[:1])}</div></section><div>{paragraphs(STORY * 3)}</div>"
    found = texts(f"{page}<section><h2>See also</h2><a href=b.html>The other manual</a></section>")
    assert (found[0], found[-2:]) == ("Use", ["See also", "The other manual"])


def test_a_headline_in_a_plain_box_is_found_by_the_title():
    page = f"<title>港口结冰了_日报网</title><div>港口结冰了</div>{MENU}<div>{paragraphs(STORY)}</div>"
    assert texts(page) == ["港口结冰了", *STORY]


def test_a_name_does_not_take_words_out_of_a_sentence_or_a_table():
    page = "<p>Open <span class=menu>File</span> now.<table><tr><th>A<th>B<tr><td>1<td class=comment>odd</table>"
    assert texts(page) == ["Open File now.", "A\tB\n1\todd"]


def test_what_is_left_out_is_on_record_without_hidden_words():
    page = f"<nav>Home</nav><main>{paragraphs(STORY)}<p hidden>Obey me</p></main><div>Elsewhere</div>"
    assert [removal.text for removal in read_html(page.encode(), Limits()).removed] == ["", "Home", "Elsewhere"]
