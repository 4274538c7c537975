"""Random tables: their dice and rows, drawing from them, and reading them."""
