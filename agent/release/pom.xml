<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.systally</groupId>
    <artifactId>systally</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <!-- A module of its own, because the artifact of ../pom.xml is the plain classes that the benchmarks compile against. -->
  <artifactId>systally-agent</artifactId>
  <name>Systally</name>
  <description>A JVM agent that counts and batches the syscalls of running Java applications.</description>

  <properties>
    <maven.install.skip>false</maven.install.skip>
    <maven.deploy.skip>false</maven.deploy.skip>
  </properties>

  <dependencies>
    <dependency>
      <!-- Puts it earlier in the build. -->
      <groupId>dev.systally</groupId>
      <artifactId>systally-agent-classes</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- Gives the module an artifact, for systally.jar to replace. -->
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <classesDirectory>../target/classes/dev/systally/launch</classesDirectory>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>systally-jar</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <copy file="../target/systally.jar" tofile="${project.build.directory}/${project.build.finalName}.jar"
                      overwrite="true"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>flatten-maven-plugin</artifactId>
        <configuration>
          <pomElements>
            <dependencies>remove</dependencies>
          </pomElements>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <executions>
              <execution>
                <id>sources</id>
                <phase>package</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <property name="sources" location="${project.build.directory}/${project.build.finalName}-sources.jar"/>
                    <delete file="${sources}"/>
                    <zip destfile="${sources}" filesonly="true" modificationtime="01/01/2026 12:00 PM">
                      <sort>
                        <fileset dir="../src/main/java"/>
                      </sort>
                      <sort>
                        <fileset dir="../src/main/resources"/>
                      </sort>
                      <sort>
                        <fileset dir="../../collector/src/main/java"/>
                      </sort>
                      <sort>
                        <fileset dir="../../collector/src/main" includes="page/**"/>
                      </sort>
                    </zip>
                    <attachartifact file="${sources}" classifier="sources"/>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <!-- The launcher is all that an application can see of the jar. -->
            <artifactId>maven-javadoc-plugin</artifactId>
            <configuration>
              <sourcepath>../src/main/java</sourcepath>
              <sourceFileIncludes>
                <include>dev/systally/launch/*.java</include>
              </sourceFileIncludes>
              <doclint>all,-missing</doclint>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
