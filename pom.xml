<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>io.github.navlab</groupId>
  <artifactId>navlab-parent</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <modules>
    <module>lib/core</module>
    <module>lib/studies</module>
    <module>lib/app</module>
    <module>bench</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2026-12-25T00:00:00Z</project.build.outputTimestamp>
    <build.folder>target</build.folder>
    <lint.sources>**/*.java</lint.sources>
    <!-- InvalidBlockTag does not know Javadoc's own @hidden. -->
    <errorprone.options>-Xplugin:ErrorProne -Xep:InvalidBlockTag:OFF -XepExcludedPaths:.*/generated-(test-)?sources/.*</errorprone.options>
  </properties>

  <dependencies>
    <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.14.2</version><scope>test</scope></dependency>
    <dependency><groupId>org.assertj</groupId><artifactId>assertj-core</artifactId><version>3.27.7</version><scope>test</scope></dependency>
    <dependency><groupId>net.jqwik</groupId><artifactId>jqwik</artifactId><version>1.9.3</version><scope>test</scope></dependency>
  </dependencies>

  <build>
    <directory>${project.basedir}/${build.folder}</directory>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.0</version>
          <!-- By default each + of strings generates code when first run, which a short command pays for. -->
          <configuration><compilerArgs><arg>-XDstringConcat=inline</arg></compilerArgs></configuration>
        </plugin>
        <plugin>
          <artifactId>maven-antrun-plugin</artifactId>
          <version>3.1.0</version>
          <executions>
            <execution>
              <id>null-checks</id>
              <phase>compile</phase>
              <goals><goal>run</goal></goals>
              <configuration>
                <target>
                  <java sourcefile="../NullChecks.java" dir="${project.basedir}" classpathref="maven.plugin.classpath" fork="true" failonerror="true">
                    <jvmarg value="-XX:TieredStopAtLevel=1"/>
                    <arg value="${project.build.outputDirectory}"/>
                  </java>
                </target>
              </configuration>
            </execution>
          </executions>
          <dependencies>
            <dependency><groupId>org.ow2.asm</groupId><artifactId>asm-tree</artifactId><version>9.8</version></dependency>
          </dependencies>
        </plugin>
        <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.4</version>
          <configuration>
            <!-- A decimal-comma locale and an odd time zone, so that any dependence on them fails a test. -->
            <argLine>--enable-native-access=ALL-UNNAMED -Djava.awt.headless=true -Duser.language=de -Duser.country=DE -Duser.timezone=Asia/Kathmandu -XX:+UseSerialGC -XX:TieredStopAtLevel=1</argLine>
            <properties>
              <configurationParameters>
                jqwik.database=target/jqwik-database
                jqwik.tries.default=200
                jqwik.reporting.onlyfailures=true
              </configurationParameters>
            </properties>
          </configuration>
        </plugin>
        <plugin><artifactId>maven-jar-plugin</artifactId><version>3.4.2</version></plugin>
        <plugin><artifactId>maven-dependency-plugin</artifactId><version>3.8.1</version></plugin>
        <plugin><artifactId>maven-install-plugin</artifactId><version>3.1.4</version></plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <palantirJavaFormat><version>2.102.0</version></palantirJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- The checks stay in a profile so that launching navlab does not wait for them. -->
    <profile>
      <id>lint</id>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals><goal>check</goal></goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <includes><include>${lint.sources}</include></includes>
              <testIncludes><testInclude>${lint.sources}</testInclude></testIncludes>
              <failOnWarning>true</failOnWarning>
              <compilerArgs combine.children="append">
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>${errorprone.options} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=io.github.navlab -XepOpt:NullAway:ExcludedFieldAnnotations=picocli.CommandLine.Option,picocli.CommandLine.Parameters,picocli.CommandLine.Mixin,picocli.CommandLine.Spec -XepOpt:NullAway:CustomInitializerAnnotations=org.openjdk.jmh.annotations.Setup</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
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
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.self="override">
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>${errorprone.options} -Xep:NullAway:OFF -XepOpt:NullAway:AnnotatedPackages=io.github.navlab</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
      <properties>
        <!-- A folder of its own, or the classes of an unchecked build would pass as up to date. -->
        <build.folder>target/lint</build.folder>
      </properties>
    </profile>
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.3.1</version>
            <executions><execution><goals><goal>jar-no-fork</goal></goals></execution></executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.11.2</version>
            <executions><execution><goals><goal>jar</goal></goals></execution></executions>
            <configuration>
              <doclint>all,-missing</doclint>
              <quiet>true</quiet>
              <sourceFileExcludes>
                <sourceFileExclude>**/cli/**</sourceFileExclude>
                <sourceFileExclude>**/recording/**</sourceFileExclude>
                <sourceFileExclude>%regex[.*navlab/io/(?!InputException).*]</sourceFileExclude>
              </sourceFileExcludes>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <id>mutation</id>
      <properties><targetTests>io.github.navlab.${mutated}.*</targetTests></properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.22.1</version>
            <executions><execution><phase>test</phase><goals><goal>mutationCoverage</goal></goals></execution></executions>
            <configuration>
              <targetClasses><param>io.github.navlab.${mutated}.*</param></targetClasses>
              <mutators><mutator>CONDITIONALS_BOUNDARY</mutator><mutator>NEGATE_CONDITIONALS</mutator><mutator>MATH</mutator></mutators>
              <excludedMethods><param>toString</param><param>hashCode</param></excludedMethods>
              <reportsDirectory>${project.build.directory}/pit-reports/${mutated}</reportsDirectory>
              <jvmArgs><arg>-Djava.awt.headless=true</arg><arg>-XX:+UseSerialGC</arg><arg>-XX:TieredStopAtLevel=1</arg><arg>-Xmx1g</arg></jvmArgs>
              <outputFormats><format>HTML</format><format>CSV</format></outputFormats>
              <failWhenNoMutations>false</failWhenNoMutations>
              <threads>2</threads>
              <timeoutConstant>1000</timeoutConstant>
            </configuration>
            <dependencies>
              <dependency><groupId>org.pitest</groupId><artifactId>pitest-junit5-plugin</artifactId><version>1.2.3</version></dependency>
            </dependencies>
          </plugin>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions><execution><id>default-test</id><phase>none</phase></execution></executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
