"""Links each content in a triage's store to its near-duplicates, at a fixed cost for each."""

import sqlite3

import msgspec

from inspector.model.sketch import MOST_IN_A_BAND, Sketch

# For a row of `files`: the first path that has nearly its text.
FIRST_NEAR_DUPLICATE = """
    SELECT min((SELECT min(key) FROM files AS near WHERE near.file_id = resemblances.other AND near.gone = 0))
    FROM resemblances WHERE resemblances.file_id = files.file_id"""
UNLINKED_BY_PATH = """
    SELECT number FROM unlinked JOIN sketches USING (number)
    ORDER BY (SELECT min(key) FROM files WHERE files.file_id = sketches.file_id), number"""

_decode = msgspec.msgpack.Decoder(Sketch).decode


def enter_sketch(db: sqlite3.Connection, file_id: str, sketch: Sketch) -> None:
    """Call it within a transaction. A content keeps its first sketch."""
    packed = msgspec.msgpack.encode(sketch)
    added = db.execute("INSERT OR IGNORE INTO sketches (file_id, sketch) VALUES (?, ?)", (file_id, packed))
    if added.rowcount:
        db.execute("INSERT INTO unlinked VALUES (?)", [added.lastrowid])


def link_sketches(db: sqlite3.Connection) -> None:
    """Link the new sketches in the order of their paths.

    A band keeps only its first few members, so the order in which workers finished would show in the results.
    """
    with db:
        for (number,) in db.execute(UNLINKED_BY_PATH):
            _link(db, number)
        db.execute("DELETE FROM unlinked")


def _link(db: sqlite3.Connection, number: int) -> None:
    file_id, packed = db.execute("SELECT file_id, sketch FROM sketches WHERE number = ?", [number]).fetchone()
    sketch = _decode(packed)
    others: dict[str, bytes] = {}
    for band in sketch.bands:
        query = "SELECT file_id, sketch FROM bands JOIN sketches USING (number) WHERE band = ?"
        others.update(members := db.execute(query, [band]).fetchall())
        if len(members) < MOST_IN_A_BAND:
            db.execute("INSERT INTO bands VALUES (?, ?)", (band, number))
    for other, theirs in others.items():
        if sketch.resemblance(_decode(theirs)):
            db.executemany("INSERT INTO resemblances VALUES (?, ?)", [(file_id, other), (other, file_id)])
