"""The text of the sample book: a short guide to keeping an archive, in English and Chinese."""

TITLE = "The Quiet Archive"
TITLE_ZH = "安静的档案馆"
AUTHOR = "Archive Inspector"

PREFACE = [
    "This small book was written to be taken apart. It has bookmarks, running heads, page numbers, a table and "
    "two languages, so that you can see what becomes of each when it is checked, extracted and filed.",
    "这本小书是为了拆开来看而写的。书中有书签、页眉、页码、表格和两种语言，你可以看到它们在检查、提取和归档之后变成什么样子。",
]

# Each chapter is a title and its sections; each section is a heading and its paragraphs.
CHAPTERS = {
    "Chapter 1 Receiving 接收": {
        "1.1 What arrives 到馆的材料": [
            "Most collections arrive in no order at all. A box may hold a contract, a diary and half of a novel, "
            "and a folder on a disk is no tidier than a box. The first task is only to count what is there, and "
            "to write down where it came from before anyone has had time to forget.",
            "大多数藏品送到档案馆的时候都没有次序。一个纸箱里可能同时装着合同、日记和半部小说，硬盘上的文件夹也不见得更整齐。"
            "第一件事只是清点数量，并且趁大家还记得，把来源写下来。",
            "A name is the cheapest record and the easiest to lose. Files are renamed by mail programs, by "
            "scanners and by well-meaning people, so the name that a file came with belongs in the catalogue, "
            "whatever it is called on the shelf.",
            "文件名是最便宜的记录，也最容易丢失。邮件程序、扫描仪和好心的人都会给文件改名，"
            "所以不管它在书架上叫什么，原来的名字都应当记在目录里。",
        ],
        "1.2 The original 原件": [
            "The original is never improved. A damaged page may be copied and the copy repaired, but the page "
            "itself stays as it was found, because next year's tools will be better than ours and will need the "
            "same evidence. A checksum taken on the first day shows on any later day that nothing has changed.",
            "原件永远不作修改。破损的书页可以复制，复制件可以修补，但是书页本身要保持原样，因为明年的工具会比今天的更好，"
            "而它们需要同样的证据。第一天算出的校验和，可以在以后任何一天证明文件没有变化。",
            "It follows that every other form of the book can be thrown away and made again. The text, the "
            "chapters and the index are conveniences. When a better reading becomes possible they are replaced "
            "together, and the record says how each page was read.",
            "由此可见，这本书的其他形式都可以丢掉重做。正文、章节和索引只是为了方便。有了更好的读法，就把它们一起换掉，"
            "并且在记录中写明每一页是怎样读出来的。",
        ],
    },
    "Chapter 2 Examining 检查": {
        "2.1 Three kinds of page 三种页面": [
            "Pages that look alike can be made in very different ways. One holds real text, which can be copied "
            "at once. Another is a photograph of text, and has to be recognised line by line. A third holds the "
            "right shapes under the wrong names, so that it reads well on the screen and turns to nonsense on "
            "the clipboard.",
            "看起来一样的页面，做法可能完全不同。第一种带有真正的文字，可以直接复制。第二种只是文字的照片，需要逐行识别。"
            "第三种字形正确而编码错误，在屏幕上读得通，复制出来却是乱码。",
            [
                ["Page", "Sign", "Remedy"],
                ["Text", "Words can be copied", "None"],
                ["Scan", "One large image", "Recognition"],
                ["Garbled", "Copies as nonsense", "Font repair"],
            ],
            "The third kind does the most harm, since nobody suspects it. A search finds nothing, and the reader "
            "concludes that the book is silent on the matter.",
            "第三种页面害处最大，因为没有人会怀疑它。搜索不到结果，读者便以为书里没有谈到这个问题。",
        ],
        "2.2 What is not shown 看不见的内容": [
            "A file can hold more than its pages show. A black box may lie over a name without removing it, and "
            "an earlier draft may survive behind the final one. An archive should know of such things, say where "
            "they are, and keep them out of the text that it hands on.",
            "文件里的内容可能比页面上显示的更多。黑色方框可以盖住名字却没有删除它，早先的草稿也可能藏在定稿的后面。"
            "档案馆应当知道这些情况，指出它们的位置，并且不让它们进入交给别人的文本。",
        ],
    },
    "Chapter 3 Finding 查找": {
        "3.1 Citing a page 注明页码": [
            "A quotation without a page is a rumour. Whoever finds a sentence in the archive must be able to open "
            "the book at that place and see it in print, with the sentences before and after it. The number "
            "printed on a page is seldom its place in the file, so a careful citation gives both.",
            "没有页码的引文只是传闻。在档案里找到一句话的人，应当能够翻到那一页，亲眼看到它和前后的句子。"
            "印在书页上的页码往往不是它在文件中的位置，所以仔细的引用会把两者都写出来。",
        ],
        "3.2 Keeping it plain 保持简单": [
            "Programs come and go faster than books do. An archive made of plain folders, plain text and plain "
            "tables can be read by whatever comes next, and by a patient person with no program at all. That is "
            "why a good archive is a quiet one: it asks for nothing, and it is still there when it is needed.",
            "软件更新换代比书快得多。用普通的文件夹、文本和表格建成的档案，将来的任何程序都能读，有耐心的人不用程序也能读。"
            "所以好的档案馆是安静的：它不提任何要求，需要的时候总在那里。",
        ],
    },
}

PARAGRAPHS = [
    text
    for sections in CHAPTERS.values()
    for paragraphs in sections.values()
    for text in paragraphs
    if isinstance(text, str)
]
ENGLISH = [text for text in PARAGRAPHS if text.isascii()]
CHINESE = [text for text in PARAGRAPHS if not text.isascii()]
