<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tilewright</groupId>
    <artifactId>tilewright-parent</artifactId>
    <version>${revision}</version>
  </parent>

  <artifactId>tilewright-processor</artifactId>
  <name>Tilewright processor</name>

  <properties>
    <string.concat>inline</string.concat>
    <test.lastTier>1</test.lastTier>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.tilewright</groupId>
      <artifactId>tilewright-loops</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.palantir.javapoet</groupId>
      <artifactId>javapoet</artifactId>
      <version>0.23.0</version>
    </dependency>
    <dependency>
      <groupId>com.google.auto.service</groupId>
      <artifactId>auto-service-annotations</artifactId>
      <version>1.1.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.tilewright</groupId>
      <artifactId>tilewright-runtime</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.testing.compile</groupId>
      <artifactId>compile-testing</artifactId>
      <version>0.24.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-numbers-core</artifactId>
      <version>1.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>com.google.auto.service</groupId>
              <artifactId>auto-service</artifactId>
              <version>1.1.1</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Short tests would otherwise never leave the scalar forms. Child JVMs run as users' do. -->
          <systemPropertyVariables>
            <tilewright.internal.form>vector</tilewright.internal.form>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <!-- Most tests spend their time in javac, and C2 would take as long again to compile that. -->
          <execution>
            <id>default-test</id>
            <configuration>
              <excludedGroups>c2</excludedGroups>
              <forkCount>2</forkCount>
              <argLine>${test.flags} -XX:TieredStopAtLevel=${test.lastTier} -XX:ReservedCodeCacheSize=240m</argLine>
            </configuration>
          </execution>
          <execution>
            <id>with-c2</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>c2</groups>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <filters>
                <filter>
                  <artifact>com.palantir.javapoet:javapoet</artifact>
                  <excludes>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>io.tilewright:tilewright-loops</artifact>
                  <excludes>
                    <exclude>META-INF/**</exclude>
                    <exclude>io/tilewright/loops/runtime/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <relocations>
                <relocation>
                  <pattern>com.palantir.javapoet</pattern>
                  <shadedPattern>io.tilewright.processor.internal.javapoet</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>io.tilewright.loops</pattern>
                  <shadedPattern>io.tilewright.processor.internal.loops</shadedPattern>
                </relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Otherwise a second build would shade the shaded jar. -->
          <forceCreation>true</forceCreation>
          <archive>
            <manifestEntries>
              <Automatic-Module-Name>io.tilewright.processor</Automatic-Module-Name>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <!-- The plugin would take the automatic module for one that reads nothing. -->
          <legacyMode>true</legacyMode>
          <sourceFileExcludes combine.self="override"/>
          <excludePackageNames>*.internal.*</excludePackageNames>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- A long run of the fuzzer also tests what C2 makes of some programs. -->
    <profile>
      <id>long-fuzz</id>
      <activation>
        <property>
          <name>tilewright.fuzz.count</name>
        </property>
      </activation>
      <properties>
        <test.lastTier>4</test.lastTier>
      </properties>
    </profile>
  </profiles>
</project>
