"""Scripts that write the generated files. `make docs` runs them."""
