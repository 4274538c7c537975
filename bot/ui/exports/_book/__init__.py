"""The story as a book: one web page, or an EPUB."""
