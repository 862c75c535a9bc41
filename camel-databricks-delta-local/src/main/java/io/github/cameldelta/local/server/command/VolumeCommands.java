package io.github.cameldelta.local.server.command;

import io.github.cameldelta.local.server.spark.Catalogs;
import io.github.cameldelta.local.server.spark.LocalRows;
import io.github.cameldelta.local.server.sql.SqlError;
import io.github.cameldelta.local.server.store.Missing;
import io.github.cameldelta.local.server.store.ObjectName;
import io.github.cameldelta.local.server.store.SchemaName;
import java.util.List;

/** CREATE, DROP and SHOW for managed volumes. */
final class VolumeCommands {
  private VolumeCommands() {}

  static Output create(Call call) {
    boolean mayExist = call.tokens().accept("IF", "NOT", "EXISTS");
    ObjectName name = call.objectName();
    call.expectNoClause("CREATE VOLUME");
    if (!call.metastore().addVolume(name) && !mayExist) {
      throw new SqlError(
          "VOLUME_ALREADY_EXISTS",
          "42000",
          "The volume %s already exists. Add IF NOT EXISTS to allow that."
              .formatted(name.quoted()));
    }
    return call.noRows();
  }

  static Output drop(Call call) {
    boolean mayBeMissing = call.tokens().accept("IF", "EXISTS");
    ObjectName name = call.objectName();
    call.tokens().expectEnd();
    if (!call.metastore().dropVolume(name) && !mayBeMissing) {
      throw Missing.volume(name);
    }
    return call.noRows();
  }

  static Output show(Call call) {
    boolean named = call.tokens().accept("IN") || call.tokens().accept("FROM");
    SchemaName schema =
        Catalogs.schemaName(call.spark(), named ? call.tokens().qualifiedName() : List.of());
    call.expectNoClause("SHOW VOLUMES");
    var rows = new LocalRows("database STRING, volume_name STRING");
    call.metastore().volumes(schema).forEach(volume -> rows.add(schema.name(), volume));
    return call.output(rows);
  }
}
