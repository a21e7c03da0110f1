"""Words that show whether a line at the edge of a page is the document's or its printer's."""

import re

_RECORD_WORDS = (
    r"invoice|inv|po|account|acct|a/c|iban|customer|client|member|policy|order|receipt|ticket|voucher|claim|reference|ref"
    r"|contract|agreement|card(?: ending(?: in)?)?|loan|booking|employee|patient|student|合同"
    r"|serial|batch|rechnung\w*|konto\w*|kunde\w*|facture|compte|factura|cuenta|fattura|сч[её]т"
    r"|发票|發票|[账帐帳賬][号號户戶]|卡[号號]|[单單][号號]|[编編][号號]|[号號][码碼]|[请請]求書|口座"
)
_NUMBER_LABEL = rf"(?<![a-z])(?:{_RECORD_WORDS})(?:\W*(?:number|nummer|n[or°º]|id))?[\s.:#]*"
# Ends where the number of an invoice, an account or the like begins.
BEFORE_NUMBER = re.compile(rf"(?:{_NUMBER_LABEL}|(?:\bn[or]\.|\bnumber|[#№:])\s*)$", re.IGNORECASE)
# Says whose record the page is.
RECORD_FIELD = re.compile(
    rf"{_NUMBER_LABEL}[a-z*/-]{{0,6}}\d[\d /-]{{2}}"
    r"|(?:\bn[or]\.|\bnumber|[#№])[ :]*(?:[^\s\d]{0,6}\d){5}"  # of anything, if too long for an issue's or a year
    r"|(?<![a-z])(?:employee|patient|name|customer|student|holder|mitarbeiter|姓名|户名|员工|患者)(?::|\t)",
    re.IGNORECASE,
)
# Any label with its value, or a number too long to count anything, outside a web address.
FIELD = re.compile(r"[^\W\d]\s?:\s*(?!//)\S|(?<![\w./-])(?:[A-Z]{0,4}-?\d{6,}|\d{4}(?:[ -]\d{4}){2,})(?![\w./])")
_MONTH = r"(?:jan|feb|m[aä]r|a[pv]r|ma[yi]|jun|jui|jul|aug|sep|o[ck]t|nov|d[eé][cz])[a-z]{0,6}\.?"
DATE = re.compile(
    rf"\b{_MONTH} \d\d?\b|\b\d\d?\.? {_MONTH},?(?: \d{{4}}|$)|\d+([-./])\d\d?\1\d+|\d ?月 ?\d\d?"
    r"|^\d\d?\.? (?:de )?[^\W\d]{3,}\.?,? (?:de )?(?:19|20)\d\d\b",
    re.IGNORECASE,
)
# What a publisher, a library, a court or a browser adds. It is furniture even on a single page.
IMPRINT = re.compile(
    r"(?:©|\(c\)|copyright)\s*(?:copyright\s*)?(?:19|20)\d\d|(?:19|20)\d\d\s*©|all rights reserved"
    r"|authorized licensed use|^(?:this content )?downloaded (?:from|by|on)\b|\bcase\b.*\d.*\bfiled\b.*\bpage\b"
    r"|^(?:https?|file)://\S+\t\d+/\d+$|^\d+/\d+/\d+,? \d+:\d\d(?: [ap]m)?\t",
    re.IGNORECASE,
)
# Where a paper appeared, as in "12 (2016) 77–85" or "(2016) 12:77–85". It is matched with the spaces taken out.
CITATION = re.compile(r"\((?:19|20)\d\d\)(?:\d+:)?\d+[-–]\d+$")
# A stamp that changes what the page is worth, however many pages bear it.
STATUS = re.compile(
    r"\b(?:cancell?ed|void|paid|unpaid|overdue|rejected|approved|revoked|expired|superseded|withdrawn|retracted|obsolete"
    r"|storniert|ungültig|bezahlt|annulée?|payée?|anulad[oa]|pagad[oa])\b|作废|作廢|废止|无效|無效|已付|付讫|已取消|注销|撤销",
    re.IGNORECASE,
)
