"""Links each content in a triage's store to its near-duplicates, at a fixed cost for each."""

import sqlite3

import msgspec

from inspector.model.sketch import MOST_IN_A_BAND, Sketch

# For a row of `files`: the first path that has nearly its text.
FIRST_NEAR_DUPLICATE = """
    SELECT min((SELECT min(key) FROM files AS near WHERE near.file_id = resemblances.other AND near.gone = 0))
    FROM resemblances WHERE resemblances.file_id = files.file_id"""

_decode = msgspec.msgpack.Decoder(Sketch).decode


def enter_sketch(db: sqlite3.Connection, file_id: str, sketch: Sketch) -> None:
    """Call it within a transaction. A content keeps its first sketch."""
    packed = msgspec.msgpack.encode(sketch)
    added = db.execute("INSERT OR IGNORE INTO sketches (file_id, sketch) VALUES (?, ?)", (file_id, packed))
    if not added.rowcount:
        return
    others: dict[str, bytes] = {}
    for band in sketch.bands:
        query = "SELECT file_id, sketch FROM bands JOIN sketches USING (number) WHERE band = ?"
        others.update(members := db.execute(query, [band]).fetchall())
        if len(members) < MOST_IN_A_BAND:
            db.execute("INSERT INTO bands VALUES (?, ?)", (band, added.lastrowid))
    for other, theirs in others.items():
        if sketch.resemblance(_decode(theirs)):
            db.executemany("INSERT INTO resemblances VALUES (?, ?)", [(file_id, other), (other, file_id)])
