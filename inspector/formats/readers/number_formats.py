"""Writes a list item's number in one of Word's formats, which cover those of HTML."""

from inspector.text.numerals import to_roman


def _from(first: str, count: int) -> str:
    return "".join([chr(ord(first) + step) for step in range(count)])


# Past their last letter these double it: z, aa, bb.
ALPHABETS = {
    "lowerLetter": _from("a", 26),
    "upperLetter": _from("A", 26),
    "russianLower": "абвгдежзиклмнопрстуфхцчшщыэюя",
    "russianUpper": "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ",
    "lowerGreek": "αβγδεζηθικλμνξοπρστυφχψω",
    "chicago": "*†‡§",
}
# Past their end these go on in digits.
SERIES = {
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
    "ideographZodiac": "子丑寅卯辰巳午未申酉戌亥",
    "ideographEnclosedCircle": _from("㈠", 10),
    "decimalEnclosedCircle": _from("①", 20),
    "decimalEnclosedParen": _from("⑴", 20),
    "decimalEnclosedFullstop": _from("⒈", 20),
    "aiueo": "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン",
    "iroha": "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセス",
    "ganada": "가나다라마바사아자차카타파하",
    "chosung": "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ",
    "hebrew2": "אבגדהוזחטיכלמנסעפצקרשת",
    "arabicAlpha": "أبتثجحخدذرزسشصضطظعغفقكلمنهوي",
    "arabicAbjad": "أبجدهوزحطيكلمنسعفصقرشتثخذضظغ",
}
DIGITS = {
    "decimal": _from("0", 10),
    "decimalFullWidth": _from("０", 10),
    "decimalFullWidth2": _from("０", 10),
    "ideographDigital": "〇一二三四五六七八九",
    "taiwaneseDigital": "○一二三四五六七八九",
    "koreanDigital": "영일이삼사오육칠팔구",
    "koreanDigital2": "零一二三四五六七八九",
    "thaiNumbers": _from("๐", 10),
    "hindiNumbers": _from("०", 10),
}
# The digits from zero, then ten, a hundred and a thousand.
COUNTING = {
    "chineseCounting": "零一二三四五六七八九十百千",
    "taiwaneseCounting": "零一二三四五六七八九十百千",
    "japaneseCounting": "〇一二三四五六七八九十百千",
    "chineseLegalSimplified": "零壹贰叁肆伍陆柒捌玖拾佰仟",
    "ideographLegalTraditional": "零壹貳參肆伍陸柒捌玖拾佰仟",
    "japaneseLegal": "〇壱弐参四伍六七八九拾百阡",
}
ONES = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
ONES += [f"{stem}teen" for stem in ("thir", "four", "fif", "six", "seven", "eigh", "nine")]
TENS = [f"{stem}ty" for stem in ("", "", "twen", "thir", "for", "fif", "six", "seven", "eigh", "nine")]
ORDINAL_ENDS = {"one": "first", "two": "second", "three": "third", "ve": "fth", "ht": "hth", "ne": "nth", "y": "ieth"}
LARGEST_SPELLED = 3999


def spell(number: int, format: str) -> str | None:
    """None for a format that we do not know."""
    format = format.removesuffix("Chinese").removesuffix("Thousand").removesuffix("HalfWidth")
    if format == "none":
        return ""
    if format in DIGITS:
        return str(number).translate(str.maketrans(DIGITS["decimal"], DIGITS[format]))
    if not 0 < number <= LARGEST_SPELLED:
        return str(number)
    if letters := ALPHABETS.get(format):
        return letters[(number - 1) % len(letters)] * ((number - 1) // len(letters) + 1)
    if series := SERIES.get(format.removesuffix("FullWidth")):
        return series[number - 1 : number] or str(number)
    if format in COUNTING:
        return _counted(number, format)
    if format.endswith("Roman"):
        return to_roman(number).upper() if format.startswith("upper") else to_roman(number)
    if format in ("cardinalText", "ordinalText"):
        return (_in_words(number) if format == "cardinalText" else _ordinal(_in_words(number))).capitalize()
    if format == "ordinal":
        return f"{number}{_ordinal(_in_words(number))[-2:]}"
    if format.startswith("0"):  # a pattern such as 001, 002, 003, ...
        return str(number).zfill(len(format.partition(",")[0]))
    return {"decimalZero": f"{number:02}", "numberInDash": f"- {number} -", "hex": f"{number:X}"}.get(format)


def _counted(number: int, format: str) -> str:
    signs, is_japanese = COUNTING[format], format.startswith("japanese")
    text = ""
    for digit, unit in zip(map(int, f"{number:04}"), [*signs[:9:-1], ""], strict=True):
        if digit:
            is_implied = (
                digit == 1 and "Counting" in format and (bool(unit) if is_japanese else not text and unit == "十")
            )
            text += signs[digit] * (not is_implied) + unit
        elif text and not is_japanese and text[-1] != signs[0]:
            text += signs[0]
    return text.rstrip(signs[0])


def _in_words(number: int) -> str:
    for size, word in (1000, "thousand"), (100, "hundred"):
        if number >= size:
            return f"{ONES[number // size]} {word} {_in_words(number % size)}".removesuffix(" zero")
    return ONES[number] if number < len(ONES) else f"{TENS[number // 10]}-{ONES[number % 10]}".removesuffix("-zero")


def _ordinal(words: str) -> str:
    end = next((end for end in ORDINAL_ENDS if words.endswith(end)), "")
    return words.removesuffix(end) + ORDINAL_ENDS.get(end, "th")
