<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tilewright</groupId>
    <artifactId>tilewright-parent</artifactId>
    <version>${revision}</version>
  </parent>

  <artifactId>tilewright-loops</artifactId>
  <name>Tilewright loops</name>
  <description>Internal: the processor shades it, and the runtime's build runs it</description>

  <properties>
    <maven.deploy.skip>true</maven.deploy.skip>
    <string.concat>inline</string.concat>
  </properties>
</project>
