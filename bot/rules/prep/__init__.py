"""The rules of a GM's preparation, which all games share: tables, prices, maps and pictures."""
