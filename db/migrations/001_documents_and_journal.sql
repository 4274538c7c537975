-- Campaign 0 holds the documents of the server itself.
CREATE TABLE documents (
    campaign INTEGER NOT NULL,
    ref      TEXT    NOT NULL,  -- "kind/key"
    body     TEXT    NOT NULL,  -- JSON
    shelved  INTEGER NOT NULL,  -- finished business, read only on demand
    due      INTEGER,           -- when a timer next needs this document
    PRIMARY KEY (campaign, shelved, ref)
) WITHOUT ROWID;
CREATE UNIQUE INDEX documents_by_ref ON documents (campaign, ref);
CREATE INDEX documents_by_due ON documents (due) WHERE due IS NOT NULL;

-- id is campaign << 32 | number, so one campaign is one range of every index below.
CREATE TABLE journal (
    id          INTEGER PRIMARY KEY,
    at          INTEGER NOT NULL,
    actor       INTEGER NOT NULL,
    channel     INTEGER NOT NULL,
    kind        TEXT    NOT NULL,
    text        TEXT    NOT NULL,  -- for whoever can see the channel
    secret      TEXT,              -- in place of text, for GMs and the confidant
    confidant   INTEGER,
    facts       TEXT    NOT NULL,  -- JSON
    changes     TEXT,              -- JSON: old values by document; NULL cannot be undone
    undone_by   INTEGER,
    message     INTEGER,
    interaction INTEGER
);
CREATE UNIQUE INDEX journal_by_interaction ON journal (id >> 32, interaction)
    WHERE interaction IS NOT NULL;
CREATE INDEX journal_by_kind ON journal (kind);
CREATE INDEX journal_by_actor ON journal (actor);
CREATE INDEX journal_by_message ON journal (message) WHERE message IS NOT NULL;

CREATE TABLE tags (
    tag   TEXT    NOT NULL,
    entry INTEGER NOT NULL,
    PRIMARY KEY (tag, entry)
) WITHOUT ROWID;

-- New entries are added by search.py, which must catch up before either trigger fires.
CREATE VIRTUAL TABLE search USING fts5 (
    text, secret, content = journal, content_rowid = id, columnsize = 0,
    tokenize = 'porter unicode61 remove_diacritics 2'
);
CREATE TRIGGER search_delete AFTER DELETE ON journal BEGIN
    INSERT INTO search (search, rowid, text, secret) VALUES ('delete', old.id, old.text, old.secret);
END;
CREATE TRIGGER search_update AFTER UPDATE OF text, secret ON journal BEGIN
    INSERT INTO search (search, rowid, text, secret) VALUES ('delete', old.id, old.text, old.secret);
    INSERT INTO search (rowid, text, secret) VALUES (new.id, new.text, new.secret);
END;
