"""What a GM prepares: tables, clocks, markets, the map and packs."""
