package io.github.cameldelta.admit;

import io.github.cameldelta.spool.TableKey;
import io.github.cameldelta.table.TableName;

/**
 * A table that records go to.
 *
 * @param routedAs the name that sends a record here again
 */
record Target(TableKey key, String routedAs, TableOptions options) {

  TableName table() {
    return key.table();
  }
}
