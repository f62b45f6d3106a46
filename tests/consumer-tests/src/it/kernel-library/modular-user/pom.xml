<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>example</groupId>
    <artifactId>parent</artifactId>
    <version>1</version>
    <relativePath>../../parent</relativePath>
  </parent>

  <artifactId>modular-user</artifactId>

  <properties>
    <exec.args>--add-modules=jdk.incubator.vector -p %classpath -m example/example.App</exec.args>
  </properties>

  <dependencies>
    <dependency>
      <groupId>example</groupId>
      <artifactId>layers</artifactId>
      <version>1</version>
    </dependency>
  </dependencies>
</project>
