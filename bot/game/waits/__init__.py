"""Whatever the table waits for someone to answer, and its deadlines."""
