"""What every use case stands on: the commit, the table, the journal and who may read it."""
