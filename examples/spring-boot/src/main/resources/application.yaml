camel:
  component:
    databricks-delta:
      batch-interval: 10s
      connections:
        lakehouse:
          jdbc-url: ${DATABRICKS_JDBC_URL}
          token: ${DATABRICKS_TOKEN}
      staging-profiles:
        volume:
          staging-location: ${DATABRICKS_STAGING}

server.address: 127.0.0.1

management:
  endpoints.web.exposure.include: health,metrics
  endpoint.health.show-details: always
