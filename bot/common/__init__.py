"""What every layer uses: refusals, stored models, and reading and showing words and numbers."""
