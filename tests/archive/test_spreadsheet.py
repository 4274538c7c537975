import csv
import io

import pytest


@pytest.mark.parametrize("separator", [",", ";", "\t"])
async def test_no_cell_is_a_formula_whatever_the_separator(party, separator):
    for text in ("hello;=1+1;bye", 'a;"=2+2";b', "a; @SUM(A1)", "a\n=3+3", "a\t+4"):
        await party.ana("/say", text=text)
    (content,) = (await (await party.ana("/campaign export format:csv")).files()).values()
    rows = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=separator)
    cells = [cell.strip(' "') for row in rows for cell in row]
    assert any("=1+1" in cell for cell in cells)
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
