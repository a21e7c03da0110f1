import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from inspector.formats.readers.math.mathml import from_mathml
from inspector.formats.readers.math.omml import EquationReader
from inspector.formats.readers.math.tex import from_tex


def mathml(xml):
    return from_mathml(etree.fromstring(f"<math>{xml}</math>"))


def omml(xml):
    xml = xml.replace("[", "<r><t>").replace("]", "</t></r>")
    return EquationReader(lambda run: run.findtext("t")).read(etree.fromstring(f"<oMath>{xml}</oMath>"))


@pytest.mark.parametrize(
    ("xml", "latex", "plain"),
    [
        ("[1]<f><num>[1]</num><den>[2]</den></f>", r"1\frac{1}{2}", "1 1/2"),
        ("<f><num>[a+b]</num><den>[2c]</den></f>[x]", r"\frac{a+b}{2c}x", "((a+b)/(2c))x"),
        ("<sSup><e>[10]</e><sup>[-3]</sup></sSup>", "10^{-3}", "10⁻³"),
        ("<sSubSup><e>[α]</e><sub>[ij]</sub><sup>[2]</sup></sSubSup>", r"\alpha_{ij}^{2}", "α_(ij)²"),
        ("<sPre><sub>[6]</sub><sup>[14]</sup><e>[C]</e></sPre>", "{}_{6}^{14}C", "₆¹⁴C"),
        ("<rad><radPr><degHide val='1'/></radPr><deg>[9]</deg><e>[x+1]</e></rad>", r"\sqrt{x+1}", "√(x+1)"),
        ("[2]<rad><deg>[3]</deg><e>[8]</e></rad>", r"2\sqrt[3]{8}", "2 ³√8"),
        (
            "<nary><naryPr><chr val='∑'/></naryPr><sub>[i=1]</sub><sup>[n]</sup><e>[i]</e></nary>",
            r"\sum_{i=1}^{n}i",
            "∑_(i=1)^n i",
        ),
        ("<nary><sub>[0]</sub><sup>[1]</sup><e>[x]</e></nary>", r"\int_{0}^{1}x", "∫₀¹ x"),
        ("<func><fName>[sin]</fName><e>[x]</e></func>", r"\sin x", "sin x"),
        ("<limLow><e>[lim]</e><lim>[n→∞]</lim></limLow>[a]", r"\lim_{n\to\infty}a", "lim_(n→∞) a"),
        ("<acc><e>[x]</e></acc><bar><barPr><pos val='top'/></barPr><e>[AB]</e></bar>", r"\hat{x}\overline{AB}", "x̂ĀB̄"),
        ("<d><e><f><fPr><type val='noBar'/></fPr><num>[n]</num><den>[k]</den></f></e></d>", None, "(n; k)"),
        (
            "<d><dPr><begChr val='{'/><endChr val=''/></dPr>"
            "<e><eqArr><e>[x&amp;=1]</e><e>[y&amp;=2]</e></eqArr></e></d>",
            r"\left\{\begin{aligned}x & =1 \\ y & =2\end{aligned}\right.",
            "{x =1; y =2",
        ),
        ("<m><mr><e>[1]</e><e>[2]</e></mr><mr><e>[3]</e><e>[4]</e></mr></m>", None, "1, 2; 3, 4"),
        ("[速度=5%]<del>[0]</del>", r"\text{速度}=5\%", "速度=5%"),
    ],
)
def test_words_equations(xml, latex, plain):
    formula = omml(xml)
    assert unicodedata.normalize("NFC", formula.plain.strip()) == plain
    assert formula.latex == (latex or formula.latex)
    assert from_tex(formula.latex)


@pytest.mark.parametrize(
    ("xml", "latex", "plain"),
    [
        ("<msqrt><mi>a</mi><mo>+</mo><mn>1</mn></msqrt>", r"\sqrt{a+1}", "√(a+1)"),
        ("<msup><mfrac><mn>1</mn><mn>2</mn></mfrac><mi>n</mi></msup>", r"{\frac{1}{2}}^{n}", "(1/2)^n"),
        ("<mi mathvariant='double-struck'>R</mi><mphantom><mn>9</mn></mphantom>", r"\mathbb{R}", "R"),
        ("<mfenced><mi>a</mi><mi>b</mi></mfenced>", "(a,b)", "(a,b)"),
        ("<msup><mi>f</mi><mo>′</mo></msup>", r"f^{\prime}", "f′"),
        ("<mover><mo>→</mo><mtext>heat</mtext></mover>", r"\overset{\text{heat}}{\to}", "→^(heat)"),
        ("<semantics><mi>x</mi><annotation>obey</annotation></semantics>", "x", "x"),
    ],
)
def test_mathml(xml, latex, plain):
    assert mathml(xml)[:2] == (latex, plain)


@pytest.mark.parametrize("source", [r"\frac{1}{2", r"\mymacro x", "a$b", r"\frac{1}", "x^", "x^2^3", ""])
def test_tex_that_does_not_parse_is_no_formula(source):
    assert from_tex(source) is None


TOKENS = st.builds(
    "<{0}>{1}</{0}>".format, st.sampled_from(["mi", "mo", "mn"]), st.sampled_from([*"x1α∑({|°′^_#%~中→", "lim"])
)
SHAPES = st.sampled_from(["mrow", "mfrac", "msqrt", "mroot", "msub", "msup", "msubsup", "mover", "munder", "mfenced"])
TREES = st.recursive(
    TOKENS,
    lambda inner: st.builds("<{0}>{1}</{0}>".format, SHAPES, st.lists(inner, min_size=2, max_size=3).map("".join)),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=150)
@given(TREES)
def test_all_latex_that_is_written_parses(xml):
    assert from_tex(mathml(xml).latex)
