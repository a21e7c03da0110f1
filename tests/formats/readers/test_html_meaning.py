import base64
import io

import pytest
from PIL import Image

from inspector.document.markdown import to_markdown
from inspector.formats.readers.html import read_html
from inspector.formats.readers.markdown import read_markdown
from inspector.model.settings import Limits
from tests.making import check_here, prose


def read(html):
    return read_html(html.encode(), Limits())


def markdown(html):
    return to_markdown(read(html).blocks, "a").strip()


def page(css):
    return f"<style>{css}</style><body><div id=d><h2>a</h2><p class='x y' data-k=v>words</p></div>"


@pytest.mark.parametrize(
    "css",
    [
        "#d > p{display:none}",
        "h2 + .x, q{display:none}",
        "h2 ~ p:last-child{visibility:hidden}",
        "[data-k=v]:not(.z){opacity:0}",
        "div :is(.q, .y){display:none}",
        "@media screen and (min-width:600px){.x{display:none}}",
        "@media not print{@supports (color:red){.x{display:none}}}",
        "@layer a,b; @layer b{p{display:none}} @layer a{#d .x{display:block}}",
        ".x{display:none!important} #d .x{display:block}",
        "#d{& .x{display:none}}",
        ":root{--c:#fff} .x{color:var(--c)}",
        ".x{color:rgb(0 0 0 / 0)}",
        ".x{background:black}",
        "#d{font-size:10px} .x{font-size:.05em}",
        ".x{height:0;overflow:hidden}",
        ".x{position:absolute;clip:rect(0,0,0,0)}",
        ".x{position:absolute;left:-100em}",
        ".x{transform:scale(0)}",
        r".\78{DISPLAY:/**/NONE}",
    ],
)
def test_styles_that_hide(css):
    document = read(page(css))
    assert [block.text for block in document.blocks] == ["a"] + ["███"] * (css == ".x{background:black}")
    assert [removal.text for removal in document.removed] == [""]


@pytest.mark.parametrize(
    "css",
    [
        "nav .x{display:none}",
        ".x:hover, .x::before{display:none}",
        "@media print{.x{display:none}}",
        "@media (max-width:600px){.x{display:none}}",
        "@media (prefers-color-scheme:dark){.x{color:white}}",
        "@layer a{#d .x{display:none}} p{display:block}",
        "#d{visibility:hidden} .x{visibility:visible}",
        "body{display:none}",
        ".x{opacity:0;animation:fade 1s forwards}",
        ".x{color:transparent;background:linear-gradient(red,blue);background-clip:text}",
        ".x{height:0}",
        ".x{transform:scale(0.9)}",
        "p:unknown(}{{",
    ],
)
def test_styles_that_do_not_hide(css):
    assert read(page(css)).blocks[-1].text == "words"


KATEX = (
    "<span class=katex><span class=katex-mathml style='display:none'><math><mfrac><mn>3</mn><mn>4</mn></mfrac></math>"
    "</span><span class=katex-html><span>4</span><span>3</span></span></span>"
)


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>a <b>b <i>c</i></b> <code>d</code>", "a **b <em>c</em>** `d`"),
        ("<p>in <del>30</del> <span style='text-decoration:line-through'>45</span> 60", "in ~~30 45~~ 60"),
        ("<p>H<sub>2</sub>O, 10<sup><i>-</i>3</sup>, x<sup>n</sup>", "H₂O, 10<em>⁻</em>³, x<sup>n</sup>"),
        ("<p>10<span style='vertical-align:super'>6</span>", "10⁶"),
        (
            "<p>See <a href='https://a.org/'>this</a>, <a href='javascript:x()'>not</a>.",
            "See [this](https://a.org/), not.",
        ),
        ("<p>5 <font face=Symbol>m</font>g <span style='font-family:Wingdings'><span>þ</span></span>", "5 μg ☑"),
        (
            "<style>.n::before{content:'−'} .n:after{content:' EUR'}"
            " p::before{content:'▸'}</style><p class=x><i class=n>5</i>",
            "*−5 EUR*",
        ),
        ("<blockquote><p>Said.</blockquote>", "> Said."),
        ("<ol type=a start=2><li>x<li>y</ol>", "- b. x\n- c. y"),
        ("<ol reversed><li>x<li>y</ol>", "- 2\\. x\n- 1\\. y"),
        ("<p><label><input type=checkbox checked>Yes</label> <input type=radio>No", "☑ Yes ☐ No"),
        ("<p>Class: <select><option>A<option selected>B</select> <input value=7>", "Class: B 7"),
        ("<p>Works <img src=t.png alt=✓ height=16>", "Works ✓"),
        ("<title>t</title><main>Text</main>", "Text"),
        (f"<p>is {KATEX} full", r"is $\frac{3}{4}$ full"),
        (f"<p>is<span class=katex-display>{KATEX}</span>", "is\n\n$$\\frac{3}{4}$$"),
        ("<p>is <span class=MathJax_Preview>x2</span><script type=math/tex>x^2</script>", "is $x^2$"),
        (r"<p>is <span class=math>\(a&lt;b\)</span> or <img class=math alt='x_1' src=a.png>", "is $a<b$ or $x_1$"),
        (
            r"<script src=mathjax.js></script><p>\(x\) costs $5 or $6, <code>\(y\)</code>",
            r"$x$ costs \$5 or \$6, `\(y\)`",
        ),
        (r"<p>\(x\)", r"\\(x\\)"),
        (
            "<p>Claim<sup><a href=#n>1</a></sup><ol><li id=n>Source <a href=#r>↩</a></ol>",
            'Claim[\\[1\\]](#note-1)\n\n<a id="note-1"></a>[1] Source',
        ),
    ],
)
def test_meaning_is_kept(html, expected):
    assert markdown(html) == expected


def test_an_aside_is_kept_within_the_article_only():
    body = f"<article><p>{prose(1, 4)}</p><aside>Never use bleach.</aside><p>{prose(2, 4)}</p></article>"
    text = markdown(f"<body>{body}<aside>About this site.</aside>")
    assert "Never use bleach." in text
    assert "About" not in text


def test_figures_come_only_from_the_page_itself():
    Image.new("RGB", (300, 200)).save(file := io.BytesIO(), "PNG")
    source = f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
    document = read(
        f"<body><img class=logo src='{source}'><figure><img src='{source}' alt=Map><figcaption>The coast</figure>"
        "<figure><img src=other.png alt=Graph></figure><img src=dot.png width=9 height=9>"
    )
    assert to_markdown(document.blocks, "a") == "![Map](a/figure-1.png)\n\nThe coast\n\n[Figure: Graph]\n"
    assert [asset.data for asset in document.assets] == [file.getvalue()]


@pytest.mark.parametrize(
    "text",
    [
        r"Let $a_1 * b_2 * c$ be $\frac{1}{2}$，即$x$。",
        "$$a - b = c$$",
        r"From \$5 to \$10, US\$3/US\$4, \$5-\$8 or 5\$ and 6\$; \$HOME/\$USER",
        "~~old~~ *new* `$x$`",
    ],
)
def test_markdown_comes_back_as_it_was(text):
    assert to_markdown(read_markdown(text.replace("\\$", "$").encode(), Limits()).blocks).strip() == text


def test_markdown_displays_and_tasks():
    blocks = read_markdown(b"So\n$$\na\n- b\n$$\n\n- [x] done\n- [ ] open", Limits()).blocks
    assert to_markdown(blocks) == "So\n\n$$a - b$$\n\n- ☑ done\n- ☐ open\n"


def test_ticks_that_are_icons_are_read():
    cells = '<i class="fa fa-times"></i>', '<svg aria-label="Included"></svg>', '<i class="bi bi-check-lg"></i>'
    table = read("<table><tr><th>Plan<th>Backup" + "".join(f"<tr><td>Pro<td>{cell}" for cell in cells)).blocks[0]
    assert [row[1].text for row in table.rows[1:]] == ["✗", "Included", "✓"]


@pytest.mark.parametrize(("name", "wanted"), [("frac", "It is 5/9 full."), ("pair", "It is 5 9 full.")])
def test_stacked_numbers_do_not_run_together(name, wanted):
    stack = f"<span class={name}><span>5</span><span>9</span></span>"
    assert markdown(f"<style>span span{{display:block}}</style><p>It is {stack} full.") == wanted


def test_a_complementary_box_among_paragraphs_stays():
    assert "Never mix" in markdown(f"<article><p>{prose()}</p><div role=complementary>Never mix them.</div></article>")


def test_text_on_its_own_colour_stays_out():
    assert "words" not in markdown(page(".x{color:red;background:currentColor}"))


@pytest.mark.parametrize(("encoding", "label"), [("utf-8", ""), ("gbk", ""), ("utf-8", "<meta charset=iso-8859-1>")])
def test_a_cut_byte_in_a_page_of_one_line_costs_one_paragraph(encoding, label):
    text = "港口今天不开放，所有人员请从东门进入。船票已经卖完了，工作人员说明天再来。"
    whole = f"<p>{text}".encode(encoding)
    document = read_html(label.encode() + whole * 2 + whole[:8] + whole[9:] + whole * 2, Limits())
    assert [block.text for block in document.blocks].count(text) == 4
    assert [warning.code for warning in document.warnings] == ["invalid-bytes"]


@pytest.mark.parametrize(
    ("attributes", "wanted"),
    [
        (r'src=e.png alt="\dfrac{2}{7}" height=48', "2/7"),
        (r'src=e.png title="\frac{2}{7}"', "2/7"),
        ('src="png.latex?%5Cfrac%7B2%7D%7B7%7D"', "2/7"),
        ('src=e.png alt="$a^2$"', "a²"),
        ('src=e.png alt="two sevenths, less one part in a hundred"', "[two sevenths, less one part in a hundred]"),
        ("src=e.png width=30 height=18", "[symbol]"),
        ('src=e.png alt=""', ""),
    ],
)
def test_a_picture_in_a_sentence_leaves_its_meaning_or_a_mark(attributes, wanted):
    assert read(f"<p>It takes <img {attributes}> of it.").blocks[0].text.split() == f"It takes {wanted} of it.".split()


@pytest.mark.parametrize(
    ("style", "is_hidden"),
    [
        ("color: oklch(100% 0 0)", True),
        ("color: lab(100 0 0)", True),
        ("color: oklch(60% 0.2 30)", False),
        ("font-size: calc(0px)", True),
        ("font-size: calc(1em + 0px)", False),
    ],
)
def test_newer_ways_to_write_a_colour_or_a_size(style, is_hidden):
    assert ("words" not in markdown(f"<body><p>Some<p style='{style}'>words")) is is_hidden


def test_an_articles_own_footer_stays_unless_it_is_links():
    article = "<body><article><p>" + prose(1, 4) + "</p><footer>{}</footer></article>"
    assert "Correction: 15, not 50." in markdown(article.format("Correction: 15, not 50."))
    assert "Tides" not in markdown(article.format("Filed under <a href='/t'>Tides</a>"))


@pytest.mark.parametrize(
    ("html", "seen"),
    [
        ("Pay <bdo dir=rtl>0091</bdo> now", "Pay 1900 now"),
        ("Pay <bdo dir=rtl>(ten) <b>00</b>91</bdo> now", "Pay 19**00** (net) now"),
        ("<span style='unicode-bidi:bidi-override;direction:rtl'>gro.a@nna</span>", "ann@a.org"),
        ("Pay \u202e0091\u202c now", "Pay 1900 now"),
        ("<bdo dir=rtl>cb<bdo dir=ltr>12</bdo>a</bdo>", "a12bc"),
        ("<span dir=rtl><span style='unicode-bidi:bidi-override'>שלום עולם</span></span>", "שלום עולם"),
        ("<bdo dir=ltr>Price 120 לקש total</bdo>", "Price 120 שקל total"),
        ("<bdo dir=ltr>as it is</bdo>", "as it is"),
        ("<bdo dir=rtl>שלום 21</bdo>", "שלום 12"),
        ("<bdo dir=ltr>12 םולש</bdo>", "שלום 12"),
    ],
)
def test_text_with_a_forced_direction_reads_as_it_is_seen(html, seen):
    assert markdown(f"<meta charset=utf-8><p>{html}</p>").replace("\\", "") == seen


@pytest.mark.parametrize(
    ("span", "seen", "is_concealing"),
    [
        ("style='background:#000'>Edith", "███", True),
        ("style='filter:blur(6px)'>Edith", "███", True),
        ("style='-webkit-text-security:disc'>Edith", "███", True),
        ("style='display:inline-block;width:5em;height:1em;background:#000'>", "███", False),
        ("style='filter:blur(1px)'>Edith", "Edith", False),
        ("style='background:#000'>|</span>Edith<span>", "Edith", False),
        ("style='display:inline-block;width:1em;height:1em;background:#000'></span>Edith<span>", "Edith", False),
    ],
)
def test_a_redaction_leaves_a_mark(span, seen, is_concealing, tmp_path):
    (path := tmp_path / "a.html").write_text(f"<body><p>Lent by <span {span}</span> in May.</p>")
    assert markdown(path.read_text()) == f"Lent by {seen} in May."
    assert (check_here(path).condition == "concealing") is read(path.read_text()).hides_words is is_concealing


def test_a_folded_tab_costs_no_link_its_address():
    link, tab = "<a href='https://example.org/download'>the file</a>", "You can download it from example org."
    page = f"<body><p>{prose(1)} See {link}.</p><div class=tabpane style='display:none'><p>{tab}</p></div>"
    assert "(https://example.org/download)" in markdown(page)
