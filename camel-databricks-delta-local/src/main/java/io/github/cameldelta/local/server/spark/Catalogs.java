package io.github.cameldelta.local.server.spark;

import io.github.cameldelta.local.server.sql.SqlError;
import io.github.cameldelta.local.server.sql.SqlText;
import io.github.cameldelta.local.server.sql.Token;
import io.github.cameldelta.local.server.store.Metastore;
import io.github.cameldelta.local.server.store.Missing;
import io.github.cameldelta.local.server.store.Names;
import io.github.cameldelta.local.server.store.ObjectName;
import io.github.cameldelta.local.server.store.SchemaName;
import io.github.cameldelta.local.server.store.Store;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.connector.catalog.CatalogManager;

/** Connects a Spark session to the metastore's catalogs, and completes names against it. */
public final class Catalogs {
  private Catalogs() {}

  /**
   * Makes the catalogs known to the session. Spark looks a catalog up by its exact spelling, so
   * each spelling among the tokens is registered too.
   */
  public static void register(SparkSession spark, List<Token> tokens) {
    Set<String> catalogs = Store.current().metastore().catalogs();
    Stream.concat(catalogs.stream(), tokens.stream().map(Catalogs::possibleCatalog))
        .filter(name -> catalogs.contains(Names.normal(name)))
        .distinct()
        .forEach(
            name ->
                spark.conf().set("spark.sql.catalog." + name, WarehouseCatalog.class.getName()));
  }

  /** A string can hold a name too, as in {@code table_changes('Main.sales.orders', 1)}. */
  private static String possibleCatalog(Token token) {
    if (!token.isString()) {
      return token.value();
    }
    int dot = token.text().indexOf('.');
    return dot < 0 ? "" : token.text().substring(1, dot).replace("`", "");
  }

  /** Makes a catalog current, and with it its default schema. */
  public static void useCatalog(SparkSession spark, String catalog) {
    if (!Store.current().metastore().catalogs().contains(Names.normal(catalog))) {
      throw Missing.catalog(catalog);
    }
    register(spark, List.of());
    CatalogManager manager = spark.sessionState().catalogManager();
    // Spark resets the schema only when the catalog changes.
    manager.setCurrentCatalog(CatalogManager.SESSION_CATALOG_NAME());
    manager.setCurrentCatalog(Names.normal(catalog));
  }

  public static void useSchema(SparkSession spark, SchemaName schema) {
    Metastore metastore = Store.current().metastore();
    if (!metastore.schemas(schema.catalog()).contains(schema.name())
        && !InformationSchema.is(schema)) {
      throw Missing.schema(schema);
    }
    useCatalog(spark, schema.catalog());
    spark.sessionState().catalogManager().setCurrentNamespace(new String[] {schema.name()});
  }

  private static SchemaName currentSchema(SparkSession spark) {
    CatalogManager manager = spark.sessionState().catalogManager();
    return new SchemaName(manager.currentCatalog().name(), manager.currentNamespace()[0]);
  }

  public static SchemaName schemaName(SparkSession spark, List<String> parts) {
    return switch (parts.size()) {
      case 0 -> currentSchema(spark);
      case 1 -> new SchemaName(currentSchema(spark).catalog(), parts.get(0));
      case 2 -> new SchemaName(parts.get(0), parts.get(1));
      default ->
          throw new SqlError(
              "REQUIRES_SINGLE_PART_NAMESPACE",
              "42K05",
              "%s has too many parts for a schema. Write catalog.schema."
                  .formatted(SqlText.quoted(parts)));
    };
  }

  public static ObjectName objectName(SparkSession spark, List<String> parts) {
    int last = parts.size() - 1;
    return schemaName(spark, parts.subList(0, last)).child(parts.get(last));
  }
}
