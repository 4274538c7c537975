"""A campaign's game file: handing it back, and replacing it."""
