CREATE TABLE files (
    key BLOB NOT NULL UNIQUE,        -- the path's own bytes, or the URL
    stamp TEXT,                      -- size and times when it was read
    check_key TEXT NOT NULL,         -- digest of the extractor version and the settings behind the verdict
    rules_key TEXT NOT NULL,         -- digest of the rules behind `rules`
    gone INTEGER NOT NULL DEFAULT 0,
    file_id TEXT,
    verdict TEXT NOT NULL,
    result TEXT NOT NULL,            -- JSON: the line of results.jsonl
    extractor_version INTEGER NOT NULL DEFAULT 1,
    findings BLOB                    -- zlib and MessagePack, without evidence
);
CREATE INDEX files_by_content ON files (file_id, gone, key);

CREATE TABLE contents (
    file_id TEXT PRIMARY KEY,
    size INTEGER NOT NULL,
    check_key TEXT NOT NULL,
    facts BLOB NOT NULL              -- zlib and MessagePack, valid only for that check_key
);
CREATE INDEX contents_by_size ON contents (size, check_key, file_id);

CREATE TABLE reviews (
    file_id TEXT PRIMARY KEY,
    said TEXT NOT NULL,
    verdict TEXT NOT NULL,
    note TEXT NOT NULL,
    at TEXT NOT NULL DEFAULT ''
);

CREATE TABLE sample (file_id TEXT PRIMARY KEY);
CREATE TABLE sketches (number INTEGER PRIMARY KEY, file_id TEXT NOT NULL UNIQUE, sketch BLOB NOT NULL);
CREATE TABLE unlinked (number INTEGER PRIMARY KEY);
CREATE TABLE bands (band INTEGER, number INTEGER, PRIMARY KEY (band, number)) WITHOUT ROWID;
CREATE TABLE resemblances (file_id TEXT, other TEXT, PRIMARY KEY (file_id, other)) WITHOUT ROWID;
