<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.idgen</groupId>
    <artifactId>idgen-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>idgen-mapping</artifactId>
  <description>The annotations and typed IDs, with their Hibernate and Jackson support, without Spring</description>

  <properties>
    <module.name>dev.idgen.mapping</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.idgen</groupId>
      <artifactId>idgen-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Each of these is used only if the application has it. -->
    <dependency>
      <groupId>org.hibernate.orm</groupId>
      <artifactId>hibernate-core</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
