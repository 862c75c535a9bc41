package io.github.cameldelta.admit;

import io.github.cameldelta.spool.TableKey;
import io.github.cameldelta.table.TableName;

/**
 * A table that records go to.
 *
 * @param given the name as the path or the record gave it, before the connection completed it
 * @param routedAs the name that sends a record here again
 */
record Target(TableKey key, TableName given, String routedAs, TableOptions options) {

  TableName table() {
    return key.table();
  }
}
