- from:
    uri: file:{{inbox}}?moveFailed=.failed
    steps:
      - to:
          uri: databricks-delta:main.default.orders
          parameters:
            mode: merge
            keyColumns: id
            autoCreateTable: true
            tableProperty.delta.enableChangeDataFeed: true
