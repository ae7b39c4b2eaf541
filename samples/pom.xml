<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.systally</groupId>
    <artifactId>systally</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>systally-samples</artifactId>
  <packaging>pom</packaging>
  <description>Small, ordinary applications to try the agent on.</description>

  <modules>
    <module>orders</module>
    <module>shop</module>
    <module>sockets</module>
  </modules>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>
</project>
