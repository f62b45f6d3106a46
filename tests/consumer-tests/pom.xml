<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tilewright</groupId>
    <artifactId>tilewright-parent</artifactId>
    <version>${revision}</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>tilewright-consumer-tests</artifactId>
  <name>Tilewright consumer tests</name>
  <description>Builds and runs the projects in src/it against the installed jars, as a user would</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <!-- The jars are installed here, and the developer's own repository is only read. -->
    <consumers.repository>${project.build.directory}/repository</consumers.repository>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.tilewright</groupId>
      <artifactId>tilewright-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.tilewright</groupId>
      <artifactId>tilewright-library</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.tilewright</groupId>
      <artifactId>tilewright-processor</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <!-- With no main code, target/classes is on the class path but does not exist. -->
            <arg>-Xlint:-path</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-invoker-plugin</artifactId>
        <version>3.10.1</version>
        <configuration>
          <cloneProjectsTo>${project.build.directory}/it</cloneProjectsTo>
          <cloneAllFiles>true</cloneAllFiles>
          <pomExcludes>
            <pomExclude>parent/pom.xml</pomExclude>
          </pomExcludes>
          <localRepositoryPath>${consumers.repository}</localRepositoryPath>
          <settingsFile>src/it/settings.xml</settingsFile>
          <mergeUserSettings>true</mergeUserSettings>
          <mavenOpts>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</mavenOpts>
          <debug>false</debug>
          <streamLogsOnFailures>true</streamLogsOnFailures>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>install</goal>
              <goal>run</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Needs gradle on the PATH. -->
    <profile>
      <id>gradle</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>post-integration-test</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>gradle</executable>
                  <workingDirectory>${project.build.directory}/it/class-path</workingDirectory>
                  <arguments>
                    <argument>--no-daemon</argument>
                    <argument>--offline</argument>
                    <argument>--gradle-user-home=${project.build.directory}/gradle</argument>
                    <argument>-Dmaven.repo.local=${consumers.repository}</argument>
                    <argument>run</argument>
                    <argument>--args=vector</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
