"""A campaign as files to keep, and the sending and receiving of large ones."""
