package io.github.cameldelta.local.server.spark;

import io.github.cameldelta.local.server.sql.SqlError;
import io.github.cameldelta.local.server.store.Metastore;
import io.github.cameldelta.local.server.store.Missing;
import io.github.cameldelta.local.server.store.Names;
import io.github.cameldelta.local.server.store.SchemaName;
import io.github.cameldelta.local.server.store.Store;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.analysis.NamespaceAlreadyExistsException;
import org.apache.spark.sql.catalyst.analysis.NoSuchFunctionException;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.connector.catalog.FunctionCatalog;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.NamespaceChange;
import org.apache.spark.sql.connector.catalog.SupportsNamespaces;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** The schemas of one catalog, as Spark sees them. */
abstract class SchemaCatalog implements SupportsNamespaces, FunctionCatalog {
  final Metastore metastore = Store.current().metastore();
  private String catalog = Names.DEFAULT_CATALOG;

  @Override
  public void initialize(String name, CaseInsensitiveStringMap options) {
    catalog = Names.normal(name);
  }

  @Override
  public String name() {
    return catalog;
  }

  @Override
  public String[] defaultNamespace() {
    return new String[] {Names.DEFAULT_SCHEMA};
  }

  /**
   * Spark takes the {@code x} of {@code x.t} for a catalog if there is one, where Databricks takes
   * it for a schema. And it hands an unknown catalog to the current one, as part of the namespace.
   */
  final SchemaName schema(String[] namespace) {
    return namespace.length == 1
        ? new SchemaName(catalog, namespace[0])
        : Catalogs.schemaName(
            SparkSession.active(), namespace.length == 0 ? List.of(catalog) : List.of(namespace));
  }

  @Override
  public String[][] listNamespaces() {
    return Stream.concat(metastore.schemas(catalog).stream(), Stream.of(Names.INFORMATION_SCHEMA))
        .sorted()
        .map(schema -> new String[] {schema})
        .toArray(String[][]::new);
  }

  @Override
  public String[][] listNamespaces(String[] namespace) {
    if (namespace.length > 0) {
      throw Missing.catalog(namespace[0]);
    }
    return listNamespaces();
  }

  @Override
  public boolean namespaceExists(String[] namespace) {
    SchemaName schema = schema(namespace);
    return metastore.exists(schema) || InformationSchema.is(schema);
  }

  @Override
  public Map<String, String> loadNamespaceMetadata(String[] namespace) {
    SchemaName schema = schema(namespace);
    return InformationSchema.is(schema) ? Map.of() : metastore.properties(schema);
  }

  @Override
  public void createNamespace(String[] namespace, Map<String, String> properties)
      throws NamespaceAlreadyExistsException {
    if (properties.containsKey(PROP_LOCATION)) {
      throw SqlError.unsupported("a LOCATION for a schema", "Give each table its own.");
    }
    if (!metastore.addSchema(schema(namespace), properties)) {
      throw new NamespaceAlreadyExistsException(namespace);
    }
  }

  @Override
  public void alterNamespace(String[] namespace, NamespaceChange... changes) {
    throw SqlError.unsupported("changing a schema", "Set its properties in CREATE SCHEMA.");
  }

  @Override
  public boolean dropNamespace(String[] namespace, boolean cascade) {
    SchemaName schema = schema(namespace);
    if (!cascade && !(metastore.tables(schema).isEmpty() && metastore.volumes(schema).isEmpty())) {
      throw new SqlError(
          "SCHEMA_NOT_EMPTY",
          "2BP01",
          "Cannot drop the schema %s: it holds tables or volumes. Add CASCADE to drop them too."
              .formatted(schema.quoted()));
    }
    metastore.dropSchema(schema);
    return true;
  }

  @Override
  public Identifier[] listFunctions(String[] namespace) {
    return new Identifier[0];
  }

  /** Without this, Spark would answer a misspelt function with "catalog has no functions". */
  @Override
  public UnboundFunction loadFunction(Identifier function) throws NoSuchFunctionException {
    throw new NoSuchFunctionException(function);
  }
}
