"""Reading what people upload and write, and explaining its mistakes. One reader for each format."""
