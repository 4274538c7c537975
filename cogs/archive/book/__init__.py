"""The story as a web page or an EPUB."""
