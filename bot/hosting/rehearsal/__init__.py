"""`arbiter rehearse`: one of everything that games send, tried in a real channel."""
