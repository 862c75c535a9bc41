package io.github.cameldelta;

import io.github.cameldelta.local.LocalWarehouse;
import io.github.cameldelta.local.Protocol;
import java.util.List;

/** What the end-to-end tests load into: the local warehouse, or a workspace. */
interface Workspace {

  static Workspace ofThisRun() {
    return Boolean.getBoolean("conformance")
        ? RemoteWorkspace.shared()
        : new Local(LocalWarehouse.shared());
  }

  String jdbcUrl(Protocol protocol);

  String token();

  /** As {@code catalog.schema}. It has a volume named {@code staging}. */
  String schema();

  /** Each cell as text. A failure is an {@link IllegalStateException} with the server's message. */
  List<List<String>> sql(String statement);

  record Local(LocalWarehouse warehouse) implements Workspace {
    @Override
    public String jdbcUrl(Protocol protocol) {
      return warehouse.jdbcUrl(protocol);
    }

    @Override
    public String token() {
      return warehouse.token();
    }

    @Override
    public String schema() {
      return "main.default";
    }

    @Override
    public List<List<String>> sql(String statement) {
      return warehouse.sql(statement);
    }
  }
}
