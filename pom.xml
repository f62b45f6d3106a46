<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.tilewright</groupId>
  <artifactId>tilewright-parent</artifactId>
  <version>${revision}</version>
  <packaging>pom</packaging>

  <name>Tilewright</name>
  <description>Tile kernels for the JVM</description>
  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <modules>
    <module>annotations</module>
    <module>loops</module>
    <module>runtime</module>
    <module>processor</module>
    <module>library</module>
  </modules>

  <properties>
    <!-- The release's version. The code reads it from src/main/filtered, and tests hold the docs to it. -->
    <revision>0.2.0</revision>
    <maven.compiler.release>25</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2026-12-25T00:00:00Z</project.build.outputTimestamp>
    <!-- The checks profile's Error Prone settings. Generated sources have their own tests. -->
    <errorprone.flags>-Xplugin:ErrorProne -XepExcludedPaths:.*/generated-(test-)?sources/.*</errorprone.flags>
    <nullaway.flags>-Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=io.tilewright -XepOpt:NullAway:JSpecifyMode=true</nullaway.flags>
    <!-- Modules that have a module-info.java turn this on. -->
    <module-info.phase>none</module-info.phase>
    <javadoc.phase>verify</javadoc.phase>
    <test.flags>--add-modules=jdk.incubator.vector --enable-native-access=ALL-UNNAMED -XX:+UseSerialGC -Xms512m</test.flags>
    <!-- Modules that run inside javac choose inline, which is much faster in a cold JVM. -->
    <string.concat>indyWithConstants</string.concat>
    <!-- The exec plugin looks a bare name up in the toolchain. -->
    <java.launcher>java</java.launcher>
  </properties>

  <dependencyManagement>
    <dependencies>
      <!-- Keeps jqwik from pulling in an older JUnit platform. -->
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.5</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>src/main/filtered</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <configuration>
            <compilerArgs>
              <arg>--add-modules=jdk.incubator.vector</arg>
              <!-- The last two lints object to JSpecify staying optional, and to internal packages being exported. -->
              <arg>-Xlint:all,-incubating,-processing,-exports,-missing-explicit-ctor</arg>
              <arg>-Werror</arg>
              <arg>-XDstringConcat=${string.concat}</arg>
              <!-- javac runs for seconds, so the optimizing JIT would cost more than it saves. Where it is not forked, .mvn/jvm.config does this. -->
              <arg>-J-XX:TieredStopAtLevel=1</arg>
            </compilerArgs>
            <!-- Tests compile and run on the class path. The consumer tests cover the module path. -->
            <useModulePath>false</useModulePath>
          </configuration>
          <executions>
            <!-- The jar plugin reads module-info.class on Maven's own JVM, which may be 17 and refuses a newer format. -->
            <execution>
              <id>module-info</id>
              <phase>${module-info.phase}</phase>
              <goals>
                <goal>compile</goal>
              </goals>
              <configuration>
                <release>17</release>
                <proc>none</proc>
                <implicit>none</implicit>
                <compilerArgs combine.self="override">
                  <arg>-Xlint:-incubating</arg>
                </compilerArgs>
                <includes>
                  <include>module-info.java</include>
                </includes>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.6.1</version>
          <configuration>
            <argLine>${test.flags}</argLine>
            <runOrder>alphabetical</runOrder>
            <useModulePath>false</useModulePath>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.4.2</version>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
        <!-- Sources and Javadoc jars wait for verify, so that a quick package skips them. -->
        <plugin>
          <artifactId>maven-source-plugin</artifactId>
          <version>3.4.0</version>
          <executions>
            <execution>
              <phase>verify</phase>
              <goals>
                <goal>jar-no-fork</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-javadoc-plugin</artifactId>
          <version>3.12.0</version>
          <configuration>
            <sourceFileExcludes>
              <sourceFileExclude>**/internal/**</sourceFileExclude>
              <!-- With it, javadoc would show the internal packages that the runtime exports. -->
              <sourceFileExclude>module-info.java</sourceFileExclude>
            </sourceFileExcludes>
            <bottom>Apache-2.0</bottom>
            <additionalOptions>--add-modules=jdk.incubator.vector</additionalOptions>
            <additionalJOption>-J-XX:TieredStopAtLevel=1</additionalJOption>
            <doclint>all,-missing</doclint>
            <notimestamp>true</notimestamp>
            <detectOfflineLinks>false</detectOfflineLinks>
            <quiet>true</quiet>
          </configuration>
          <executions>
            <execution>
              <phase>${javadoc.phase}</phase>
              <goals>
                <goal>jar</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>exec-maven-plugin</artifactId>
          <version>3.6.4</version>
        </plugin>
        <!-- The formatter parses on Maven's own JVM, so run spotless:apply and spotless:check on JDK 25. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <palantirJavaFormat>
                <version>2.103.0</version>
              </palantirJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <artifactId>maven-toolchains-plugin</artifactId>
        <version>3.3.0</version>
        <executions>
          <execution>
            <!-- The plugin takes no message of ours, but Maven prints this id when no JDK matches. -->
            <id>needs JDK 25 or newer: if none is found, install one such as Temurin 25 and set JAVA_HOME to it</id>
            <goals>
              <goal>select-jdk-toolchain</goal>
            </goals>
            <configuration>
              <version>[25,)</version>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- Writes the version into the poms that are installed. It runs after package, in which shading replaces a pom. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>flatten-maven-plugin</artifactId>
        <version>1.7.3</version>
        <configuration>
          <flattenMode>resolveCiFriendliesOnly</flattenMode>
          <updatePomFile>true</updatePomFile>
          <outputDirectory>${project.build.directory}</outputDirectory>
        </configuration>
        <executions>
          <execution>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>flatten</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Maven on JDK 25 selects no toolchain, and the java on the PATH may be older. -->
    <profile>
      <id>maven-on-25</id>
      <activation>
        <jdk>[25,)</jdk>
      </activation>
      <properties>
        <java.launcher>${java.home}/bin/java</java.launcher>
      </properties>
    </profile>
    <!-- With -DjarsOnly, the build makes only what a user's project needs: no tests, no Javadoc and no sample. -->
    <profile>
      <id>jars-only</id>
      <activation>
        <property>
          <name>jarsOnly</name>
        </property>
      </activation>
      <properties>
        <maven.test.skip>true</maven.test.skip>
        <javadoc.phase>none</javadoc.phase>
      </properties>
    </profile>
    <profile>
      <id>sample</id>
      <activation>
        <property>
          <name>!jarsOnly</name>
        </property>
      </activation>
      <modules>
        <module>sample-app</module>
      </modules>
    </profile>
    <!-- Opt-in, because it downloads the peers. -->
    <profile>
      <id>benchmarks</id>
      <modules>
        <module>benchmarks</module>
      </modules>
    </profile>
    <!-- Builds and runs users' projects against the jars. Maven itself must run on JDK 25. -->
    <profile>
      <id>consumers</id>
      <modules>
        <module>tests/consumer-tests</module>
      </modules>
    </profile>
    <!-- Builds the sample and runs its tour. -->
    <profile>
      <id>demo</id>
      <properties>
        <maven.test.skip>true</maven.test.skip>
      </properties>
      <build>
        <defaultGoal>package</defaultGoal>
      </build>
    </profile>
    <!-- jcstress on the FIFO ring; see docs/production.md. -->
    <profile>
      <id>stress</id>
      <modules>
        <module>tests/stress</module>
      </modules>
    </profile>
    <!-- Error Prone on all code and NullAway on main code. Maven skips unchanged sources, so start with clean. -->
    <profile>
      <id>checks</id>
      <modules>
        <module>benchmarks</module>
        <module>tests/stress</module>
      </modules>
      <build>
        <pluginManagement>
          <plugins>
            <plugin>
              <artifactId>maven-compiler-plugin</artifactId>
              <configuration>
                <fork>true</fork>
                <compilerArgs combine.children="append">
                  <arg>-XDcompilePolicy=simple</arg>
                  <arg>--should-stop=ifError=FLOW</arg>
                  <arg>-J-XX:+UseSerialGC</arg>
                  <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED</arg>
                  <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED</arg>
                  <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.main=ALL-UNNAMED</arg>
                  <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.model=ALL-UNNAMED</arg>
                  <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.parser=ALL-UNNAMED</arg>
                  <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.processing=ALL-UNNAMED</arg>
                  <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.tree=ALL-UNNAMED</arg>
                  <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.util=ALL-UNNAMED</arg>
                  <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.code=ALL-UNNAMED</arg>
                  <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.comp=ALL-UNNAMED</arg>
                </compilerArgs>
                <annotationProcessorPaths combine.children="append">
                  <path>
                    <groupId>com.google.errorprone</groupId>
                    <artifactId>error_prone_core</artifactId>
                    <version>2.53.0</version>
                  </path>
                  <path>
                    <groupId>com.uber.nullaway</groupId>
                    <artifactId>nullaway</artifactId>
                    <version>0.14.4</version>
                  </path>
                </annotationProcessorPaths>
              </configuration>
              <executions>
                <execution>
                  <id>default-compile</id>
                  <configuration>
                    <compilerArgs combine.children="append">
                      <arg>${errorprone.flags} ${nullaway.flags}</arg>
                    </compilerArgs>
                  </configuration>
                </execution>
                <execution>
                  <id>default-testCompile</id>
                  <configuration>
                    <compilerArgs combine.children="append">
                      <arg>${errorprone.flags} -Xep:NullAway:OFF -XepOpt:NullAway:OnlyNullMarked=true</arg>
                    </compilerArgs>
                  </configuration>
                </execution>
              </executions>
            </plugin>
          </plugins>
        </pluginManagement>
      </build>
    </profile>
  </profiles>
</project>
