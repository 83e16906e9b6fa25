<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>lastword</groupId>
    <artifactId>lastword-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>docker</artifactId>
  <packaging>pom</packaging>
  <description>Lays out target/image, so that a Dockerfile only copies, and tests can run what it copies.</description>

  <dependencies>
    <dependency>
      <!-- This only orders the build. -->
      <groupId>lastword</groupId>
      <artifactId>cli</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.prometheus.jmx</groupId>
      <artifactId>jmx_prometheus_javaagent</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <configuration>
          <rules>
            <bannedDependencies>
              <includes combine.children="append">
                <include>lastword:cli:*:pom:provided</include>
                <include>io.prometheus.jmx:jmx_prometheus_javaagent:*:jar:provided</include>
              </includes>
            </bannedDependencies>
          </rules>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <id>image</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <property name="command" location="../cli/target/lastword-${project.version}/lastword-${project.version}"/>
                <property name="image" location="target/image"/>
                <delete dir="${image}"/>
                <copy todir="${image}">
                  <fileset dir="${command}" includes="bin/*,lib/*,doc/LICENSE"/>
                  <fileset dir="." includes="monitoring/exporter.yaml"/>
                </copy>
                <chmod file="${image}/bin/lastword" perm="755"/>
                <unzip dest="${image}/plugins">
                  <fileset dir="${command}/plugins" includes="*-${project.version}.zip"/>
                </unzip>
                <copy file="${io.prometheus.jmx:jmx_prometheus_javaagent:jar}" tofile="${image}/monitoring/exporter.jar"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
