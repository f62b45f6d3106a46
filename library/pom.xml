<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tilewright</groupId>
    <artifactId>tilewright-parent</artifactId>
    <version>${revision}</version>
  </parent>

  <artifactId>tilewright-library</artifactId>
  <name>Tilewright library</name>

  <properties>
    <module-info.phase>compile</module-info.phase>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.tilewright</groupId>
      <artifactId>tilewright-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Only so that Maven builds the processor first, and recompiles the kernels when it changes. -->
    <dependency>
      <groupId>io.tilewright</groupId>
      <artifactId>tilewright-processor</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>io.tilewright</groupId>
              <artifactId>tilewright-processor</artifactId>
              <version>${project.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
