package io.github.cameldelta.local.server.command;

import io.github.cameldelta.local.server.spark.PrimaryKeys;
import io.github.cameldelta.local.server.spark.StoredTable;
import io.github.cameldelta.local.server.sql.SqlError;
import io.github.cameldelta.local.server.sql.SqlText;
import io.github.cameldelta.local.server.sql.TokenCursor;
import io.github.cameldelta.local.server.store.Missing;
import io.github.cameldelta.local.server.store.Names;
import io.github.cameldelta.local.server.store.ObjectName;
import io.github.cameldelta.local.server.store.TableEntry;
import io.github.cameldelta.local.server.store.TableEntry.PrimaryKey;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.types.StructField;

/** The forms of ALTER TABLE that serve primary keys. The others go to Spark. */
final class KeyCommands {
  private KeyCommands() {}

  static Output alterTable(Call call) {
    TokenCursor tokens = call.tokens();
    ObjectName table = call.objectName();
    if (tokens.accept("ADD")) {
      String name = tokens.accept("CONSTRAINT") ? tokens.name() : table.name() + "_pk";
      if (tokens.accept("PRIMARY", "KEY")) {
        return add(call, table, name);
      }
    } else if (tokens.accept("DROP", "PRIMARY", "KEY")) {
      boolean mayBeMissing = tokens.accept("IF", "EXISTS");
      if (key(call, table).isEmpty() && !mayBeMissing) {
        throw new SqlError(
            "CONSTRAINT_DOES_NOT_EXIST",
            "42704",
            "%s has no primary key. Add IF EXISTS to allow that.".formatted(table.quoted()));
      }
      return drop(call, table);
    } else if (tokens.accept("DROP", "CONSTRAINT")) {
      tokens.accept("IF", "EXISTS");
      String name = Names.normal(tokens.name());
      if (key(call, table).filter(key -> key.name().equals(name)).isPresent()) {
        return drop(call, table);
      }
    } else if (tokens.accept("ALTER") || tokens.accept("CHANGE")) {
      tokens.accept("COLUMN");
      String column = tokens.name();
      if (tokens.accept("SET", "NOT", "NULL") && tokens.atEnd()) {
        return setNotNull(call, table, column);
      }
    }
    return call.inSpark();
  }

  /** Spark has the right answer if the column is missing or is NOT NULL already. */
  private static Output setNotNull(Call call, ObjectName name, String columnName) {
    StoredTable table = StoredTable.require(name);
    return table
        .column(columnName)
        .filter(StructField::nullable)
        .map(column -> SetNotNull.run(call, table, column))
        .orElseGet(call::inSpark);
  }

  private static Output add(Call call, ObjectName name, String keyName) {
    List<String> columns = call.tokens().list(call.tokens()::name);
    call.tokens().accept("NOT", "ENFORCED");
    skipEither(call.tokens(), "RELY", "NORELY");
    call.tokens().expectEnd();
    StoredTable table = StoredTable.require(name);
    PrimaryKey key = PrimaryKeys.declare(keyName, columns, table.snapshot().schema());
    for (StructField column : table.columns()) {
      if (column.nullable() && key.includes(column.name())) {
        throw SqlError.invalidValue(
            "Cannot add the primary key: the column %s is nullable. SET NOT NULL on it first."
                .formatted(SqlText.quoted(column.name())));
      }
    }
    call.metastore().updateTable(name, entry -> withOnlyKey(name, entry, key));
    return call.noRows();
  }

  private static TableEntry withOnlyKey(ObjectName name, TableEntry entry, PrimaryKey key) {
    if (entry.primaryKey() != null) {
      throw new SqlError(
          "CONSTRAINT_ALREADY_EXISTS",
          "42710",
          "%s already has a primary key. Drop that one first.".formatted(name.quoted()));
    }
    return entry.withPrimaryKey(key);
  }

  private static Output drop(Call call, ObjectName table) {
    // With no foreign keys, the two mean the same.
    skipEither(call.tokens(), "RESTRICT", "CASCADE");
    call.tokens().expectEnd();
    call.metastore().updateTable(table, entry -> entry.withPrimaryKey(null));
    return call.noRows();
  }

  private static Optional<PrimaryKey> key(Call call, ObjectName table) {
    return Optional.ofNullable(
        call.metastore().table(table).orElseThrow(() -> Missing.table(table)).primaryKey());
  }

  private static void skipEither(TokenCursor tokens, String first, String second) {
    if (!tokens.accept(first)) {
      tokens.accept(second);
    }
  }
}
