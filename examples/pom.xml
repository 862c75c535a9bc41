<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.cameldelta</groupId>
    <artifactId>camel-databricks-delta-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>camel-databricks-delta-examples</artifactId>
  <name>Camel Databricks Delta :: Examples</name>
  <packaging>pom</packaging>

  <modules>
    <module>quickstart</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>io.github.cameldelta</groupId>
      <artifactId>camel-databricks-delta</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.camel</groupId>
      <artifactId>camel-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>exec-maven-plugin</artifactId>
          <configuration>
            <!-- The driver's idle threads would hold Maven up for 15 seconds. -->
            <cleanupDaemonThreads>false</cleanupDaemonThreads>
            <systemProperties>
              <systemProperty>
                <key>local.warehouse.jar</key>
                <value>${local.warehouse.jar}</value>
              </systemProperty>
            </systemProperties>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <profile>
      <id>all-examples</id>
      <activation>
        <activeByDefault>true</activeByDefault>
      </activation>
      <modules>
        <module>bulk-load</module>
        <module>yaml-main</module>
        <module>mysql-cdc</module>
        <module>nightly-csv</module>
        <module>table-mirror</module>
        <module>benchmarks</module>
      </modules>
    </profile>
    <!-- Naming a profile of this file turns off the default one, so the other examples are not built. -->
    <profile>
      <id>quickstart</id>
    </profile>
    <profile>
      <id>workspace</id>
    </profile>
  </profiles>
</project>
