"""Reading the journal as a story, for the book and the Markdown export."""
