"""Tells people's names from other short lines."""

import re
from collections.abc import Container
from typing import NamedTuple

from inspector.layout.record.vocabulary import ADDRESS, AFFILIATION, NOTE_MARKS, ORGANISATION

HAN = "\u3400-\u9fff"
SURNAMES = frozenset(
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈姚卢姜崔钟谭陆汪范金石廖贾夏韦付方"
    "白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃武戴莫孔向汤常温康施文牛樊葛邢安齐易乔伍庞颜倪庄聂章鲁岳翟殷詹申欧耿关兰焦俞左柳"
    "甘祝包宁尚符舒阮柯纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤阳时穆农司卓古吉缪简车项连芦麦褚娄窦戚"
    "岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬师和仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖巩明佘池查麻苑迟邝官封谈匡鞠惠荆乐冀郁胥南班储原"
    "栗燕楚鄢劳谌奚皮粟冼蔺楼盘满闻位厉伊仝区郜海阚花权强帅屠豆朴盖练廉禹井祖漆巴丰支卿国狄平计索宣晋相初门云容敬来扈晁芮都普阙浦戈伏鹿薄邸"
    "雍辜羊乌母裘亓修邰赫杭况那宿鲜印逯隆茹诸战慕危玉银亢嵇公哈湛宾戎勾茅利於呼居揭干但尉冶斯元束檀衣信展阴昝智幸奉植衡富尧闭由傅萧阎洪赖岂"
    "張劉陳楊黃趙吳孫馬羅鄭謝許韓馮鄧蕭蔣葉蘇呂盧鍾譚陸賈韋鄒龍賀顧龔萬錢嚴湯溫齊喬龐顏莊聶魯歐關蘭紀畢單賴簡連藍"
)
DOUBLE_SURNAMES = (
    "欧阳",
    "歐陽",
    "司马",
    "司徒",
    "上官",
    "诸葛",
    "皇甫",
    "令狐",
    "夏侯",
    "东方",
    "慕容",
    "端木",
    "申屠",
)
# Everyday words that begin like a name.
HAN_WORD = re.compile(
    r"[书書册冊版稿篇部报報告案表法录錄序介述件档檔习題题程术術料市省县区司院所系组組科会會]$|^(?:公开|全国|国家|国际|应用|信息|管理|安全|计算|"
    r"金融|智能|基础|常见|关于|关键|文献|高级|成都|南京|武汉|杭州|苏州|郑州|时间|单位|项目|方向|原理|任务|初级|商业|银行|平台)"
)
HAN_ROLE = re.compile(r"[(（][^()（）]*[)）]|(?:博士|硕士|副?教授|老师|研究员|院士|先生|女士|等)(?![\u3400-\u9fff])")
DEGREE = re.compile(
    r"\b(?:Prof(?:essor)?|Dr|Mrs?|Ms|Ph\.? ?D|M\.?D|MPH|M\.?Sc|MBA|Pharm\.?D|Jr|CFA|CPA|Esq)\b\.?|\bet al\b\.?"
    r"|\b(?:(?:Senior|Student|Life|Graduate) )*(?:Member|Fellow),? [A-Z]{3,}\b|\([^()]*\)"
)
BETWEEN_NAMES = re.compile(rf"\s*(?:[,;，、；&•·|｜/@{NOTE_MARKS}\d]|\s[-–—]\s|\band\b|\bAND\b|\bund\b)\s*")
PARTICLES = frozenset(
    [
        "van",
        "von",
        "de",
        "der",
        "den",
        "del",
        "da",
        "di",
        "dos",
        "du",
        "la",
        "le",
        "al",
        "bin",
        "y",
        "ter",
        "ten",
        "ibn",
        "el",
        "zu",
    ]
)
NOTED = re.compile(rf"[^\W\d] ?[{NOTE_MARKS}]")
INITIALS = re.compile(r"(?:[^\W\d]\.-?)+|[^\W\d]")
# Words of titles, places and organisations, by their endings or whole.
NO_NAME = re.compile(
    r"\w{3,}(?:tions?|sions?|ments?|ity|ities|ics|ology|ware|ness|ysis|ical|ional|tive|ences?|ances?)|\w{5,}(?:ing|ed)"
    r"|the|of|for|in|on|to|with|from|by|at|new|united|states|north|south|city|street|avenue|road|china|usa|kingdom"
    r"|guide|manual|report|notes?|version|draft|final|volume|part|chapter|series|paper|review|research|data|system|systems"
    r"|user|users|annual|fiscal|year|first|second|third|public|general|editors?|authors?|director|manager|president|engineer"
    r"|abstract|summary|overview|contents|copyright|lecture|course|spring|fall|project|program|release|study|design|inc"
    r"|google|microsoft|world|global|policy|services?|office|press|book|books|page|table|figure|model|models|ai"
    r"|[b-df-hj-np-tv-xz]{3,}|names?|last|date|value|total|test|testing|number|type|address|signature"
    r"|january|february|march|july|september|october|november|december"
)
# These end as English words do, and so do Xiaoming and Weiping.
GIVEN_NAMES = frozenset(
    [
        "Clarence",
        "Clement",
        "Constance",
        "Florence",
        "Laurence",
        "Lawrence",
        "Mohamed",
        "Mohammed",
        "Muhammed",
        "Terence",
        "Terrence",
    ]
)
_SYLLABLE = "(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])?(?:[iu]?(?:a[oi]?|ei?|ou?)|iu|ui|[iu])(?:ng?)?"
PINYIN = re.compile(f"(?:{_SYLLABLE}){{1,2}}")
# Letters after a name, which stand for a degree or point to an address.
LETTERS = re.compile(r"(?:[A-Z]\.?){2,5}|[a-z]")
# A name from another language, in Chinese characters.
TRANSCRIBED = re.compile(f"[{HAN}]{{2,6}}(?:[·•][{HAN}]{{2,6}})+")
COMMONEST_SURNAMES = frozenset(
    "王李张刘陈杨黄赵吴周徐孙朱胡郭何罗郑梁谢宋唐韩冯邓曹彭肖董袁潘蒋蔡杜魏吕丁沈姚卢姜崔谭汪廖贾"
)


class Name(NamedTuple):
    text: str
    is_sure: bool  # or else only shaped like one, as "Linda Sterling" and "Machine Learning" both are


def names_in(line: str, common_words: Container[str] = ()) -> list[str]:
    """The people that a line lists, if it holds little else. `common_words` are written in lower case elsewhere."""
    line = " ".join([word for word in DEGREE.sub(",", HAN_ROLE.sub(",", line)).split() if not ADDRESS.search(word)])
    line = TRANSCRIBED.sub(_undivided, line)
    names: list[Name] = []
    others = 0
    for part in filter(None, map(str.strip, BETWEEN_NAMES.split(line))):
        found = _chinese_names(part) if re.search(f"[{HAN}]", part) else _latin_name(part, common_words)
        if not found and not names:
            return []
        if not found and AFFILIATION.search(part):
            break
        names += found
        others += not found and len(part) > 1 and not LETTERS.fullmatch(part)
    # People are listed with people, and bear the marks of notes. A Chinese phrase often has one word like a name.
    sure, is_chinese = sum([name.is_sure for name in names]), bool(re.search(f"[{HAN}]", line))
    is_marked = not is_chinese and 1 < len(names) <= len(NOTED.findall(line))
    is_list = is_marked or sure > 1 or 2 * sure >= len(names) + is_chinese
    if is_chinese and sure < len(names):
        is_list &= any(name.text[0] in COMMONEST_SURNAMES for name in names)
    if not is_list or 2 * others > len(names) or line.endswith("。"):
        return []
    is_pair = len(names) == 2 and not is_marked and names[0].is_sure  # the other may be a place or an employer
    return [name.text.replace("‧", "·") for name in names if name.is_sure or not is_pair or " and " in line]


def _undivided(name: re.Match[str]) -> str:
    """Its dot becomes one that parts no names, unless Chinese names stand around it."""
    parts = re.split("[·•]", name[0])
    return name[0] if any(map(_is_chinese_name, parts)) else "‧".join(parts)


def _latin_name(text: str, common_words: Container[str]) -> list[Name]:
    if re.fullmatch("[\uac00-\ud7af]{3}", text):
        return [Name(text, True)]
    text = re.sub(" [a-h]$", "", text)
    words = [word for word in text.replace(".", ". ").replace(". -", ".-").split() if word not in PARTICLES]
    full = [word for word in words if not INITIALS.fullmatch(word)]
    if not 2 <= len(words) <= 5 or not full or ORGANISATION.search(text):
        return []
    is_spelled = all(re.fullmatch(r"[^\W\d]+(?:[-'’˛´¨][^\W\d]+)*\.?", word) for word in full)
    if not is_spelled or not all(word[0].isupper() for word in words):
        return []
    has_initial = len(full) < len(words) and "." in text
    plain = [word.lower().rstrip(".") for word in full if word not in GIVEN_NAMES]
    is_worded = any(NO_NAME.fullmatch(word) or (len(word) > 4 and word in common_words) for word in plain)
    is_chinese = len(plain) == 2 and all(map(PINYIN.fullmatch, plain)) and not NO_NAME.fullmatch(plain[1])
    is_chinese &= plain[0].endswith("ing") and plain[0] not in common_words
    if is_worded and not is_chinese and AFFILIATION.search(text):
        return []
    return [Name(text, not is_worded or is_chinese or (has_initial and len(full) == 1))]


def _chinese_names(text: str) -> list[Name]:
    """A name of two characters is often spaced out to the width of three, and may have its spelling beside it."""
    text = " ".join([word for word in text.split() if word.isascii() or not AFFILIATION.search(word)])
    if re.search(rf"[^{HAN}‧A-Za-z \-.]", text):
        return []
    words: list[str] = []
    for word in re.findall(f"[{HAN}‧]+", text):
        if words and len(words[-1]) == 1 and len(word) <= 2:
            words[-1] += word
        else:
            words.append(word)
    names = [Name(word, _is_chinese_name(word)) for word in words]
    if len(words) == 2 and len(words[0]) > 3 and names[1].is_sure and words[1][0] in COMMONEST_SURNAMES:
        return names if names[0].is_sure or "‧" in words[0] else names[1:]  # a speaker, after the company
    return names if all(2 <= len(word) <= 4 or "‧" in word for word in words) else []


def _is_chinese_name(word: str) -> bool:
    longest = 4 if word.startswith(DOUBLE_SURNAMES) else 3 * (word[0] in SURNAMES)
    is_plain = len(word) == 3 and word[0] in COMMONEST_SURNAMES and word[-1] not in "市省县区司院所系部"
    return 2 <= len(word) <= longest and (is_plain or not HAN_WORD.search(word))
