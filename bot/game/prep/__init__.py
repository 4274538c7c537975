"""What a GM prepares: tables, clocks, markets, places and routes, and packs of them all."""
