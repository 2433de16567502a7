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

  <!-- For the build alone: an import takes no properties and no plugins. -->
  <properties>
    <spring-boot.version>4.2.0</spring-boot.version>
    <!-- Lets "mvn -pl sample-app -am spring-boot:run" pass over the modules that are no app. -->
    <spring-boot.run.skip>true</spring-boot.run.skip>
  </properties>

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
        <plugin>
          <groupId>org.springframework.boot</groupId>
          <artifactId>spring-boot-maven-plugin</artifactId>
          <version>${spring-boot.version}</version>
        </plugin>
        <!-- Lets "mvn spotless:apply" pass over this module, which has no code. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
