"""Visits every screen at 80x24, and prints as JSON what each shows and what does not fit.

The language is fixed once a process, so this is a program. Its inputs have no Latin words.
"""

import asyncio
import json
from pathlib import Path

import pymupdf
import pyperclip
from rich.cells import cell_len

from inspector.document.model import Block, Kind
from inspector.tui.document.block_text import blocks_text
from inspector.tui.widgets.key_bar import KeyBar
from inspector.tui.widgets.row_table import RowTable
from tests.tui.driving import app_on

SENTENCE = "档案馆保存着历年的账簿和书信，供读者查阅。"
SCREENS = {}


def make_inputs():
    Path("藏书/杂项").mkdir(parents=True)
    Path("空").mkdir()
    Path("藏书/杂项/表.xyz").write_bytes(b"\0")
    Path("藏书/残卷.pdf").write_bytes(b"%PDF-1.4\n")
    document = pymupdf.open()
    for title in "第一章 接收", "第二章 整理":
        page = document.new_page()
        page.insert_text((72, 100), title, fontname="china-s", fontsize=18)
        page.insert_textbox((72, 130, 500, 400), SENTENCE * 9, fontname="china-s")
    document.set_toc([[1, "第一章 接收", 1], [1, "第二章 整理", 2]])
    document.set_metadata({"title": "工作手册"})
    document.set_page_labels([{"startpage": 0, "style": "D", "firstpagenum": 41}])
    document.save("藏书/密件.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="1", owner_pw="1")
    document.save("藏书/工作手册.pdf")
    with pymupdf.open("藏书/工作手册.pdf") as document:
        document[1].insert_text((72, 500), "借阅期限为三十天。", fontname="china-s")
        document[0].add_text_annot((60, 130), "待核对")
        document.saveIncr()


def misfits(screen):
    for widget in screen.query("KeyBar, Input, Chooser, .label, #intro, #complaint, #remark, #frame"):
        if all(each.display for each in widget.ancestors_with_self):
            place = screen.find_widget(widget)
            if not widget.region.area or place.visible_region != widget.region:
                yield f"{widget} is cut off"
            if widget.has_class("label") and widget.region.height > 1:
                yield f"{widget.content} is broken"
    for table in screen.query(RowTable):
        if table.size.width and sum(table._widths()) > table.size.width:
            yield f"{table.columns} are too wide"
        yield from (
            f"{each.title} is cut" for each in table.columns if not each.share and cell_len(each.title) > each.width
        )
    if screen.query(KeyBar) and not screen.query_one(KeyBar).render().plain.endswith(("退出", "关闭", "放弃", "  ")):
        yield "the footer has lost its way out"


async def tour():
    async def look(keys, *texts, then=()):
        await person.press(*keys)
        await person.sees(*texts)
        await person.pilot.pause()
        SCREENS[texts[0]] = {"text": person.text, "misfits": list(misfits(person.app.screen))}
        person.app.clear_notifications()
        await person.press(*then)

    back = ["escape"]
    async with app_on("空", size=(80, 24)) as person:
        await look("", "这里还没有文档")
        await look("L", "书库中还没有图书")
    async with app_on("藏书", size=(80, 24)) as person:
        await look(["slash", *"残卷", "enter"], "请另找一份", then=back)
        for key, heading in {
            "？": "按键",
            "S": "排序依据",
            "o": "整个文件夹",
            "P": "未列入的文件",
            "J": "暂无任务",
        }.items():
            await look(key, heading, then=back)
        await look(["ctrl+p", *"鼹鼠"], "没有相符的命令", then=back)
        await look(["slash", *"密件", "enter"], "输入密码")
        await look("p", "退出后不予保留", then=["1", "enter"])
        await person.sees("2 SKIP")
        await look("a", "以明文存入", then=[*back, *back])
        await look(["slash", *"手册", "enter"], "工作手册.pdf")
        for key, heading in {
            "e": "档案包",
            "c": "每行一词",
            "m": "复核结论",
            "F": "原有加密",
            "C": "历次修订版",
        }.items():
            await look(key, heading, then=back)
        await person.opens("C", "历次修订版")
        await look(["enter"], "借阅期限", "比对结果")
        await look("S", "另存为网页", then=[*back, *back])
        await person.opens("F", "原有加密")
        await look(["right", "enter"], "修复结果", then=back)
        await person.opens("c", "每行一词")
        await look(["enter"], "的词频", "账簿和书信", then=back)
        await look(["enter"], "检查所见")
        await look("b", "trailer", "/Root", then=back)
        await look("2", "第 1 页，共 2 页", "档案馆")
        await look("N", "依次顺延", then=back)
        await look("r", "或指定页码")
        await look(["enter"], "没有变化", "章节保持不变", then=back)
        await look("3", "映射率")
        await look("4", "片段 1/1")
        await look("S", "起始文字", then=back)
        await look("5", "书库著录")
        await look(["enter"], "所填内容")
        await person.fill(title_zh="馆务手册", author="林梅")
        await person.is_told("归档（a）时生效")
        await look("6", "时间或位置")
        await look("S", "工作副本已解密", then=back)
        await look("7", "频次", "供读者查阅")
        await look("8", "批注人", then=back)
        await look("a", "已归档到")
        await look("J", "✓ 已完成", then=back)
        await look("L", "1 本图书", "未嵌入")
        await look("y", "复制引文", then=back)
        await look(["s", *"借阅期限和罚款是多少"], "部分匹配")
        await look(["enter"], "印刷页码 42", "▌ 借阅期限")
        await look("c", "目录 ", "第一章 接收", then=back)
        await look("g", "文件中的页序", then=back)
        await look("?", "复制这一段", then=back)
        await look("y", "已复制")
        note = Block(
            Kind.NOTE, "[Page 3 was not recovered: no page can be recovered: the file is damaged or cut short.]"
        )
        SCREENS["note"] = {"text": blocks_text([note]).plain, "misfits": []}
        SCREENS["clipboard"] = {"text": person.app.clipboard, "misfits": []}


if __name__ == "__main__":
    pyperclip.copy = lambda text: None
    make_inputs()
    asyncio.run(tour())
    print(json.dumps(SCREENS))
