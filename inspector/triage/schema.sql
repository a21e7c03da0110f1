CREATE TABLE files (
    key BLOB NOT NULL UNIQUE,        -- the path's own bytes, or the URL
    stamp TEXT,                      -- size and times when it was read
    reading TEXT NOT NULL,           -- fingerprint of the version and settings behind the verdict
    ruling TEXT NOT NULL,            -- fingerprint of the rules behind `rules`
    gone INTEGER NOT NULL DEFAULT 0,
    file_id TEXT,
    verdict TEXT NOT NULL,
    result TEXT NOT NULL             -- JSON: the line of results.jsonl
);
CREATE INDEX files_by_content ON files (file_id, gone, key);

CREATE TABLE contents (
    file_id TEXT PRIMARY KEY,
    size INTEGER NOT NULL,
    reading TEXT NOT NULL,
    facts BLOB NOT NULL              -- zlib and MessagePack; valid only for that reading
);
CREATE INDEX contents_by_size ON contents (size, reading, file_id);

CREATE TABLE reviews (
    file_id TEXT PRIMARY KEY,
    said TEXT NOT NULL,
    verdict TEXT NOT NULL,
    note TEXT NOT NULL
);

CREATE TABLE sample (file_id TEXT PRIMARY KEY);

PRAGMA user_version = 1;
