"""All of Arbiter's SQL. This package stores documents and journal entries and knows no game."""
