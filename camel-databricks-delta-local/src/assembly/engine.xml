<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>engine</id>
  <formats>
    <format>zip</format>
  </formats>
  <baseDirectory>local-warehouse</baseDirectory>
  <fileSets>
    <fileSet>
      <directory>${project.build.directory}</directory>
      <outputDirectory/>
      <includes>
        <include>local-warehouse.jar</include>
        <include>lib/*.jar</include>
      </includes>
    </fileSet>
  </fileSets>
</assembly>
