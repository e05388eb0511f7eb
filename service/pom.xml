<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.stride</groupId>
    <artifactId>stride</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>service</artifactId>
  <description>The HTTP service: routes, worker pools and metrics</description>

  <properties>
    <start-class>dev.stride.service.StrideApplication</start-class>
    <!-- package.json names the same release, for its types. -->
    <monaco.version>0.52.2</monaco.version>
    <swagger-ui.version>5.35.1</swagger-ui.version>
    <viz.version>2.1.2</viz.version>
    <!-- With these, a WebJar's files are unpacked under its name alone. -->
    <rename>org.codehaus.plexus.components.io.filemappers.RegExpFileMapper</rename>
    <webjar.folder>^META-INF/resources/webjars/([^/]+)/[^/]+/</webjar.folder>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.stride</groupId>
      <artifactId>api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <!-- The service parses the flags of the shell command. -->
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>${picocli.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.stride</groupId>
      <artifactId>compiler-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-webmvc</artifactId>
      <exclusions>
        <exclusion>
          <groupId>org.apache.tomcat.embed</groupId>
          <artifactId>tomcat-embed-websocket</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-actuator</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-validation</artifactId>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-registry-prometheus</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-yaml</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.ben-manes.caffeine</groupId>
      <artifactId>caffeine</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.security</groupId>
      <artifactId>spring-security-web</artifactId>
    </dependency>
    <dependency>
      <groupId>com.bucket4j</groupId>
      <artifactId>bucket4j_jdk17-core</artifactId>
      <version>8.21.0</version>
    </dependency>
    <dependency>
      <!-- Version 5 needs glibc 2.38, which Debian 12 and Ubuntu 22.04 lack. -->
      <groupId>tools.aqua</groupId>
      <artifactId>z3-turnkey</artifactId>
      <version>4.14.1</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>src/main/web</directory>
        <targetPath>web</targetPath>
      </resource>
      <resource>
        <directory>..</directory>
        <includes>
          <include>openapi.yaml</include>
        </includes>
      </resource>
      <resource>
        <!-- The service hands out the command that suits it. -->
        <directory>../api/target</directory>
        <includes>
          <include>stride-opt.jar</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <!-- The pages need a few files of each WebJar. Whole, these would add 19 MB to the jar. -->
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>generate-resources</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.webjars.npm</groupId>
                  <artifactId>monaco-editor</artifactId>
                  <version>${monaco.version}</version>
                  <includes>**/LICENSE,**/ThirdPartyNotices.txt,**/min/vs/loader.js,**/min/vs/editor/*,**/min/vs/base/**</includes>
                  <fileMappers>
                    <fileMapper implementation="${rename}"><pattern>${webjar.folder}</pattern><replacement>$1/</replacement></fileMapper>
                  </fileMappers>
                </artifactItem>
                <artifactItem>
                  <groupId>org.webjars.npm</groupId>
                  <artifactId>viz.js</artifactId>
                  <version>${viz.version}</version>
                  <includes>**/LICENSE,**/viz.es.js,**/lite.render.js</includes>
                  <fileMappers>
                    <fileMapper implementation="${rename}"><pattern>${webjar.folder}</pattern><replacement>$1/</replacement></fileMapper>
                  </fileMappers>
                </artifactItem>
                <artifactItem>
                  <groupId>org.webjars</groupId>
                  <artifactId>swagger-ui</artifactId>
                  <version>${swagger-ui.version}</version>
                  <includes>**/swagger-ui-bundle.js*,**/swagger-ui.css</includes>
                  <fileMappers>
                    <fileMapper implementation="${rename}"><pattern>${webjar.folder}</pattern><replacement>$1/</replacement></fileMapper>
                  </fileMappers>
                </artifactItem>
              </artifactItems>
              <outputDirectory>${project.build.outputDirectory}/web/assets/vendor</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>build-info</id>
            <goals>
              <goal>build-info</goal>
            </goals>
            <configuration>
              <excludeInfoProperties>time</excludeInfoProperties>
            </configuration>
          </execution>
          <execution>
            <id>repackage</id>
            <configuration>
              <!-- The plain jar stays this module's artifact, so that src-test can depend on it. -->
              <finalName>stride</finalName>
              <attach>false</attach>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
