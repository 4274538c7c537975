"""One reading of the journal as a story, which the book and the chronicle both set."""
