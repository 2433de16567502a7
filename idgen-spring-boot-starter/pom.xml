<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.idgen</groupId>
    <artifactId>idgen-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>idgen-spring-boot-starter</artifactId>
  <description>The one dependency that an application needs</description>

  <properties>
    <module.name>dev.idgen.starter</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.idgen</groupId>
      <artifactId>idgen-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.idgen</groupId>
      <artifactId>idgen-spring-boot-autoconfigure</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!--
      The lowest supported version. Gradle takes the highest that anything asks for, so a higher one
      would replace the application's own Spring Boot.
    -->
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-actuator</artifactId>
      <version>3.5.0</version>
    </dependency>
  </dependencies>
</project>
