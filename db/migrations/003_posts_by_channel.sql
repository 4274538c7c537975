-- The posts that are in a story, to compare with their channels. `guild_file.py` repeats this
-- condition word for word, or SQLite would not use the index.
CREATE INDEX journal_posts ON journal (channel, message) WHERE kind IN ('post', 'say') AND text != '';
-- Documents and entries also gain optional fields, and there are new kinds of document.

-- The search index now holds each entry as `indexed_words` in words.py spells it, so that any
-- script can be searched. Plain ASCII needs no such help.
DROP TRIGGER search_delete;
DROP TRIGGER search_update;
DROP TABLE search;
CREATE VIEW searchable (id, text, secret) AS SELECT
    id,
    iif(length(text) < length(CAST(text AS BLOB)), indexed_words(text), text),
    iif(length(secret) < length(CAST(secret AS BLOB)), indexed_words(secret), secret)
FROM journal;
CREATE VIRTUAL TABLE search USING fts5 (
    text, secret, content = searchable, content_rowid = id, columnsize = 0,
    tokenize = "porter unicode61 remove_diacritics 2 categories 'L* N* M* Co'"
);
INSERT INTO search (search) VALUES ('rebuild');
DELETE FROM tags WHERE tag = '?';  -- no entry is waiting to be indexed now

-- New entries are added by search.py, which must catch up before any of these fires.
CREATE TRIGGER search_delete BEFORE DELETE ON journal BEGIN
    INSERT INTO search (search, rowid, text, secret)
    SELECT 'delete', * FROM searchable WHERE id = old.id;
END;
CREATE TRIGGER search_old_words BEFORE UPDATE OF text, secret ON journal BEGIN
    INSERT INTO search (search, rowid, text, secret)
    SELECT 'delete', * FROM searchable WHERE id = old.id;
END;
CREATE TRIGGER search_new_words AFTER UPDATE OF text, secret ON journal BEGIN
    INSERT INTO search (rowid, text, secret) SELECT * FROM searchable WHERE id = new.id;
END;
