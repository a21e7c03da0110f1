"""Recognises the locks that no password opens."""

import re
from typing import Any

import pymupdf

from inspector.model.messages import Message
from inspector.pdf.handle import handle_of
from inspector.pdf.structure.envelope import Data

mupdf = pymupdf.mupdf

CERTIFICATE_HANDLER = re.compile(rb"/Adobe\.PubSec|/adbe\.pkcs7\.s[345]")
RIGHTS_MANAGED = Message.of(
    "rights-managed",
    "it is rights-managed, and only its vendor's reader opens it: ask its owner for an unprotected copy",
)
# Before PDF 2.0 gave wrappers a mark, Microsoft's were known by the name of the file that they hold.
MICROSOFT_PAYLOAD = "MicrosoftIRMServices"


def foreign_encryption(data: Data) -> Message:
    """Why a file with an encryption handler other than the standard one stays locked."""
    if CERTIFICATE_HANDLER.search(data):
        return Message.of("needs-certificate", "it is encrypted for a certificate, and no password opens it")
    return RIGHTS_MANAGED


def rights_management(document: Any) -> Message | None:
    """The reason, if this is a wrapper: a cover sheet, with the real document as an encrypted attachment."""
    catalog = mupdf.pdf_dict_gets(mupdf.pdf_trailer(handle_of(document)), "Root")
    if not mupdf.pdf_is_dict(collection := mupdf.pdf_dict_gets(catalog, "Collection")):
        return None
    files = mupdf.pdf_dict_getp(catalog, "Names/EmbeddedFiles/Names")
    specifications = [mupdf.pdf_array_get(files, index) for index in range(1, mupdf.pdf_array_len(files), 2)]
    relations = [mupdf.pdf_to_name(mupdf.pdf_dict_gets(each, "AFRelationship")) for each in specifications]
    first = mupdf.pdf_to_text_string(mupdf.pdf_dict_gets(collection, "D"))
    return RIGHTS_MANAGED if "EncryptedPayload" in relations or first.startswith(MICROSOFT_PAYLOAD) else None
