-- The posts that are in a story, to compare with their channels. `guild_file.py` repeats this
-- condition word for word, or SQLite would not use the index.
CREATE INDEX journal_posts ON journal (channel, message) WHERE kind IN ('post', 'say') AND text != '';
-- Documents and entries also gain optional fields, and there are new kinds of document.
