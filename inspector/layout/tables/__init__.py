"""Finds the tables on a page. The method is in docs/tables.md."""

from inspector.layout.tables.captions import says_continued
from inspector.layout.tables.cell_map import CellMap
from inspector.layout.tables.continuation import continue_table
from inspector.layout.tables.find import find_tables
from inspector.layout.tables.grid import Table
from inspector.layout.tables.sideways import stand_up_headings

__all__ = ["CellMap", "Table", "continue_table", "find_tables", "says_continued", "stand_up_headings"]
