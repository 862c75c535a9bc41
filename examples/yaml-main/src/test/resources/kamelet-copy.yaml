- from:
    uri: kamelet:databricks-delta-source
    parameters:
      table: main.default.products
      incremental: version
      keyColumns: id
    steps:
      - to:
          uri: kamelet:databricks-delta-sink
          parameters:
            table: main.default.products_copy
            mode: merge
            autoCreateTable: true
            batchInterval: 1s
