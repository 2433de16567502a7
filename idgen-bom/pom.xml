<?xml version="1.0" encoding="UTF-8"?>
<!--
  The parent of idgen-parent, and not its child: whoever imports this must get none of the versions
  of Spring Boot that the build manages.
-->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.idgen</groupId>
  <artifactId>idgen-bom</artifactId>
  <version>0.3.0</version>
  <packaging>pom</packaging>
  <description>The versions of idgen's modules, and of nothing else</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.idgen</groupId>
        <artifactId>idgen-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.idgen</groupId>
        <artifactId>idgen-stores</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.idgen</groupId>
        <artifactId>idgen-mapping</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.idgen</groupId>
        <artifactId>idgen-spring-boot-autoconfigure</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.idgen</groupId>
        <artifactId>idgen-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
