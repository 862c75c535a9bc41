"""Compares every cell of a Delta table with a JSON array of objects, as multisets of rows.

Usage: compare_cells.py FILE TABLE_URI. The reader, deltalake, shares no code with the writer.
"""

import json
import sys
from collections import Counter

from deltalake import DeltaTable, QueryBuilder


def read_table(uri: str) -> dict[str, list]:
    # Unlike to_pyarrow_table, a query follows column mapping.
    table = QueryBuilder().register("t", DeltaTable(uri)).execute("SELECT * FROM t").read_all()
    return {name: table.column(name).to_pylist() for name in table.column_names}


def read_file(path: str) -> dict[str, list]:
    with open(path, encoding="utf-8") as file:
        records = json.load(file)
    names = dict.fromkeys(name for record in records for name in record)
    return {name: as_one_type([record.get(name) for record in records]) for name in names}


def as_one_type(values: list) -> list:
    """Numbers among text arrive as their text."""
    if not any(isinstance(value, str) for value in values):
        return values
    return [v if v is None or isinstance(v, str) else json.dumps(v) for v in values]


def main(path: str, uri: str) -> int:
    expected, actual = read_file(path), read_table(uri)
    if set(expected) != set(actual):
        print(f"different columns: {list(expected)} in the file, {list(actual)} in the table")
        return 1
    in_file = Counter(zip(*expected.values()))
    in_table = Counter(zip(*(actual[name] for name in expected)))
    missing, extra = in_file - in_table, in_table - in_file
    if missing or extra:
        print(f"different: {missing.total()} only in the file, {extra.total()} only in the table")
        print("file:", *list(missing)[:5], "table:", *list(extra)[:5], sep="\n")
        return 1
    print(f"equal: {in_file.total()} rows, {in_file.total() * len(expected)} cells")
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
