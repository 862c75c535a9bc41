package io.github.cameldelta.local.server.command;

import io.github.cameldelta.local.server.copy.CopyInto;
import io.github.cameldelta.local.server.spark.Catalogs;
import io.github.cameldelta.local.server.spark.CommitStore;
import io.github.cameldelta.local.server.spark.LocalRows;
import io.github.cameldelta.local.server.sql.SqlError;
import io.github.cameldelta.local.server.sql.Token;
import io.github.cameldelta.local.server.sql.TokenCursor;
import io.github.cameldelta.local.server.store.Missing;
import io.github.cameldelta.local.server.store.Store;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.connector.catalog.CatalogManager;
import org.apache.spark.sql.internal.SQLConf;

/** Picks, by a statement's first words, who runs it: a command of this package, or Spark. */
public final class Commands {
  /** The first route that matches wins. Its command starts after the route's words. */
  private static final List<Route> ROUTES =
      List.of(
          new Route("COPY INTO", Commands::copyInto),
          new Route("PUT", FileCommands::put),
          new Route("GET", FileCommands::get),
          new Route("REMOVE", FileCommands::remove),
          new Route("LIST", FileCommands::list),
          new Route("CREATE VOLUME", VolumeCommands::create),
          new Route("DROP VOLUME", VolumeCommands::drop),
          new Route("SHOW VOLUMES", VolumeCommands::show),
          new Route("CREATE CATALOG", CatalogCommands::create),
          new Route("DROP CATALOG", CatalogCommands::drop),
          new Route("SHOW CATALOGS", CatalogCommands::show),
          new Route("USE CATALOG", CatalogCommands::useCatalog),
          new Route("SET CATALOG", CatalogCommands::useCatalog),
          new Route("USE SCHEMA", CatalogCommands::useSchema),
          new Route("USE DATABASE", CatalogCommands::useSchema),
          new Route("USE", CatalogCommands::useSchema),
          new Route("SET VAR", Call::inSpark),
          new Route("SET VARIABLE", Call::inSpark),
          new Route("SET", SettingCommands::set),
          new Route("RESET", SettingCommands::reset),
          new Route("ALTER TABLE", KeyCommands::alterTable),
          new Route("DESCRIBE", Describe::run),
          new Route("DESC", Describe::run),
          new Route("SHOW CREATE TABLE", ShowCreateTable::run),
          new Route("CREATE TABLE", Commands::createTable),
          new Route("CREATE OR REPLACE TABLE", Commands::createTable),
          new Route("INSERT OVERWRITE DIRECTORY", Call::inSpark),
          new Route("INSERT", Commands::insert),
          new Route("MERGE", Commands::merge),
          new Route("WITH", call -> hasInsert(call.tokens()) ? insert(call) : call.inSpark()));

  private final Store store;
  private final Transfers transfers;

  public Commands(Store store, Transfers transfers) {
    this.store = store;
    this.transfers = transfers;
  }

  private record Route(String words, Function<Call, Output> command) {}

  /** The session must be the thread's active one. */
  public Output run(
      SparkSession spark, SessionSettings settings, Transfers.Holder holder, String sql) {
    var tokens = new TokenCursor(sql);
    refuseSessionCatalog(tokens.tokens());
    Catalogs.register(spark, tokens.tokens());
    var call = new Call(tokens, spark, settings, store, transfers, holder);
    for (Route route : ROUTES) {
      if (tokens.accept(route.words().split(" ", -1))) {
        return route.command().apply(call);
      }
    }
    return call.inSpark();
  }

  private static Output copyInto(Call call) {
    return Output.of(CopyInto.run(call.spark(), call.tokens()));
  }

  /** Open-source Delta cannot find a CHAR column of its target once Spark pads it on reading. */
  private static Output merge(Call call) {
    String padding = SQLConf.READ_SIDE_CHAR_PADDING().key();
    call.spark().conf().set(padding, false);
    try {
      return call.inSpark();
    } finally {
      call.spark().conf().unset(padding);
    }
  }

  /** Open-source Delta reports no count for an INSERT. */
  private static Output insert(Call call) {
    long rows = CommitStore.rowsWrittenBy(call::runInSpark);
    return call.output(
        new LocalRows("num_affected_rows BIGINT, num_inserted_rows BIGINT").add(rows, rows));
  }

  private static boolean hasInsert(TokenCursor tokens) {
    while (!tokens.atEnd() && !tokens.at("INSERT", "INTO") && !tokens.at("INSERT", "OVERWRITE")) {
      tokens.next();
    }
    return !tokens.atEnd();
  }

  /** Spark and Delta can copy a table only within Spark's own catalog. */
  private static Output createTable(Call call) {
    call.tokens().accept("IF", "NOT", "EXISTS");
    call.tokens().qualifiedName();
    if (Stream.of("LIKE", "CLONE", "SHALLOW", "DEEP").anyMatch(call.tokens()::at)) {
      throw SqlError.unsupported("CREATE TABLE with LIKE or CLONE", "Use CREATE TABLE AS SELECT.");
    }
    return call.inSpark();
  }

  /** Spark's own catalog is in memory, so a table in it would be lost at the next start. */
  private static void refuseSessionCatalog(List<Token> tokens) {
    for (int i = 0; i + 1 < tokens.size(); i++) {
      Token token = tokens.get(i);
      if (token.isName()
          && tokens.get(i + 1).is(".")
          && token.value().equalsIgnoreCase(CatalogManager.SESSION_CATALOG_NAME())) {
        throw Missing.catalog(token.value());
      }
    }
  }
}
