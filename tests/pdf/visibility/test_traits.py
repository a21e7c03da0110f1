import pymupdf
import pytest

from inspector.pdf.nodes import page_node
from inspector.pdf.visibility.traits import Trait, traits_of


@pytest.mark.parametrize(("blend", "expected"), [("Multiply", False), ("Difference", True)])
def test_thousands_of_forms_may_share_the_resources_that_list_them(blend, expected):
    document = pymupdf.open()
    pages = [document.new_page().xref for _ in range(2)]
    shared, *forms = (document.get_new_xref() for _ in range(3001))
    for form in forms:
        document.update_object(form, f"<</Subtype/Form/Resources {shared} 0 R>>")
    document.update_object(forms[0], f"<</Subtype/Form/Resources<</ExtGState<</G<</BM/{blend}>>>>>>>>")
    document.update_object(shared, f"<</XObject<<{''.join(f'/F{form} {form} 0 R' for form in reversed(forms))}>>>>")
    for page in pages:
        document.xref_set_key(page, "Resources", f"{shared} 0 R")
    assert [Trait.EFFECTS in traits_of(document, page_node(document, number)) for number in (1, 2)] == [expected] * 2
