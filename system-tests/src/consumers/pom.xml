<?xml version="1.0" encoding="UTF-8"?>
<!--
  Applications as users write them. ConsumerIT builds a copy of each module with the profile boot4,
  and one with boot3. It starts a server for each of these properties that the module's files name:
  test.redis.port, test.postgres.port and test.mongo.url.
-->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <version>4.2.0</version>
    <relativePath/>
  </parent>

  <groupId>com.example</groupId>
  <artifactId>consumers</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <modules>
    <module>shop</module>
    <module>reactive</module>
    <module>r2dbc</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>dev.idgen</groupId>
      <artifactId>idgen-spring-boot-starter</artifactId>
      <version>0.3.0</version>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-test</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>boot4</id>
      <modules>
        <module>mybatis</module>
      </modules>
    </profile>
    <profile>
      <id>boot3</id>
      <modules>
        <module>autoconfigure-tests</module>
        <module>mybatis-plus</module>
      </modules>
    </profile>
    <profile>
      <id>lint</id>
      <activation>
        <property>
          <name>env.CI</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>-Xplugin:ErrorProne</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>${errorprone.version}</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
