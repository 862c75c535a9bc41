package io.github.cameldelta.local.server.command;

import io.github.cameldelta.local.server.spark.Catalogs;
import io.github.cameldelta.local.server.spark.LocalRows;
import io.github.cameldelta.local.server.sql.SqlError;
import io.github.cameldelta.local.server.sql.SqlText;
import io.github.cameldelta.local.server.store.Names;
import io.github.cameldelta.local.server.store.SchemaName;
import java.util.Set;

/** CREATE, DROP, SHOW and USE for catalogs, and USE for schemas. */
final class CatalogCommands {
  /** Spark gives these names a meaning of its own. */
  private static final Set<String> RESERVED = Set.of("spark_catalog", "system");

  private CatalogCommands() {}

  static Output create(Call call) {
    boolean mayExist = call.tokens().accept("IF", "NOT", "EXISTS");
    String name = call.tokens().name();
    call.expectNoClause("CREATE CATALOG");
    if (RESERVED.contains(Names.normal(name))) {
      throw SqlError.invalidValue("The catalog name %s is reserved. Pick another.".formatted(name));
    }
    if (!call.metastore().addCatalog(name) && !mayExist) {
      throw new SqlError(
          "CATALOG_ALREADY_EXISTS",
          "42710",
          "The catalog %s already exists. Add IF NOT EXISTS to allow that."
              .formatted(SqlText.quoted(name)));
    }
    return call.noRows();
  }

  static Output drop(Call call) {
    boolean mayBeMissing = call.tokens().accept("IF", "EXISTS");
    String name = Names.normal(call.tokens().name());
    boolean cascade = !call.tokens().accept("RESTRICT") && call.tokens().accept("CASCADE");
    call.tokens().expectEnd();
    if (name.equals(Names.DEFAULT_CATALOG)) {
      throw SqlError.unsupported("dropping the catalog `main`", "Every session starts in it.");
    }
    if (mayBeMissing && !call.metastore().catalogs().contains(name)) {
      return call.noRows();
    }
    if (!cascade && !call.metastore().schemas(name).isEmpty()) {
      throw new SqlError(
          "CATALOG_NOT_EMPTY",
          "2BP01",
          "Cannot drop the catalog %s: it holds schemas. Add CASCADE to drop them too."
              .formatted(SqlText.quoted(name)));
    }
    call.metastore().dropCatalog(name);
    return call.noRows();
  }

  static Output show(Call call) {
    call.expectNoClause("SHOW CATALOGS");
    var rows = new LocalRows("catalog STRING");
    call.metastore().catalogs().forEach(catalog -> rows.add(catalog));
    return call.output(rows);
  }

  static Output useCatalog(Call call) {
    String name = call.tokens().atString() ? call.tokens().string() : call.tokens().name();
    call.tokens().expectEnd();
    Catalogs.useCatalog(call.spark(), name);
    return call.noRows();
  }

  static Output useSchema(Call call) {
    SchemaName schema = Catalogs.schemaName(call.spark(), call.tokens().qualifiedName());
    call.tokens().expectEnd();
    Catalogs.useSchema(call.spark(), schema);
    return call.noRows();
  }
}
