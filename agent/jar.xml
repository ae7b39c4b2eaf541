<?xml version="1.0" encoding="UTF-8"?>
<!--
  Lays out target/systally.jar; Maven runs this in the package phase.

  The JVM puts an agent's jar on the application's class path, so only the launcher is kept where a class loader looks.
  Everything else is under private/, with .class renamed .classdata so that class path scanners pass it by.
-->
<project name="systally-jar" default="jar">
  <property name="jar" location="${project.build.directory}/systally.jar"/>
  <property name="work" location="${project.build.directory}/jar"/>
  <property name="collector" location="${dev.systally:systally-collector:jar}"/>
  <!-- With sorted entries, a fixed time makes the jar the same on every build. A zip holds local time, and Ant reads
       this form as that, but an ISO date as UTC. -->
  <property name="entry.time" value="01/01/2026 12:00 PM"/>

  <firstmatchmapper id="private">
    <globmapper from="*.class" to="private/*.classdata"/>
    <globmapper from="*" to="private/*"/>
  </firstmatchmapper>

  <macrodef name="licenses">
    <attribute name="of"/>
    <attribute name="group"/>
    <sequential>
      <unzip src="${@{group}:@{of}:jar}" dest="${work}/libraries/META-INF/licenses/@{of}" failOnEmptyArchive="true">
        <patternset includes="META-INF/*LICENSE*,META-INF/*NOTICE*,META-INF/licenses/*"/>
        <flattenmapper/>
      </unzip>
    </sequential>
  </macrodef>

  <target name="what-changed">
    <uptodate property="libraries.current" targetfile="${work}/libraries.zip">
      <srcfiles dir=".." includes="pom.xml,collector/pom.xml,agent/pom.xml,agent/jar.xml,agent/src/main/licenses/**"/>
    </uptodate>
  </target>

  <target name="libraries" depends="what-changed" unless="libraries.current">
    <delete dir="${work}"/>
    <unzip dest="${work}/libraries">
      <restrict>
        <path refid="maven.runtime.classpath"/>
        <name name="*.jar" handledirsep="true"/>
        <not>
          <name regex="systally-collector[^/]*$"/>
        </not>
      </restrict>
      <!-- Of Byte Buddy the weaver uses only its ASM, and attaching uses only its agent package. -->
      <patternset includes="com/**,org/**,picocli/**" excludes="org/HdrHistogram/**"/>
      <patternset includes="io/prometheus/**,io/micrometer/prometheusmetrics/**"/>
      <patternset includes="net/bytebuddy/jar/asm/**,net/bytebuddy/agent/*,net/bytebuddy/agent/utility/**"/>
      <!-- Of iced-x86, count=all uses the decoder and the assembler. Instruction cannot be linked without fmt/*Output. -->
      <patternset includes="com/github/icedland/**">
        <exclude name="com/github/icedland/**/fmt/*/**/*.*"/>
        <exclude name="com/github/icedland/**/internal/fmt/**"/>
      </patternset>
      <mapper refid="private"/>
    </unzip>
    <!-- Of the rest of Micrometer, only what a scrape and the body of an OTLP push need. -->
    <unzip dest="${work}/libraries">
      <union>
        <file file="${io.micrometer:micrometer-commons:jar}"/>
        <file file="${io.micrometer:micrometer-core:jar}"/>
        <file file="${io.micrometer:micrometer-registry-otlp:jar}"/>
      </union>
      <patternset includes="io/micrometer/common/**,io/micrometer/core/**,io/micrometer/registry/**">
        <exclude name="**/aop/**"/>
        <exclude name="**/binder/**"/>
        <exclude name="**/dropwizard/**"/>
        <exclude name="**/kotlin/**"/>
        <exclude name="**/observation/**"/>
        <exclude name="**/baggage/**"/>
        <exclude name="**/logs/**"/>
        <exclude name="**/profiles/**"/>
        <exclude name="**/traces/**"/>
        <exclude name="**/*Grpc*"/>
        <exclude name="**/*Slf4J*"/>
        <exclude name="**/sdk/metrics/internal/state/**"/>
        <exclude name="**/sdk/metrics/Sdk*"/>
        <exclude name="**/package-info.class"/>
      </patternset>
      <mapper refid="private"/>
    </unzip>
    <!-- Both names are of one length, so the class files stay valid. The package says why. -->
    <replace dir="${work}/libraries/private/io/micrometer" includes="**/*.classdata" encoding="ISO-8859-1"
             token="java/util/logging/" value="dev/systally/mute/" failOnNoReplacements="true"/>
    <licenses of="byte-buddy" group="net.bytebuddy"/>
    <licenses of="byte-buddy-agent" group="net.bytebuddy"/>
    <licenses of="jackson-core" group="com.fasterxml.jackson.core"/>
    <licenses of="micrometer-commons" group="io.micrometer"/>
    <licenses of="micrometer-core" group="io.micrometer"/>
    <licenses of="micrometer-registry-otlp" group="io.micrometer"/>
    <licenses of="micrometer-registry-prometheus" group="io.micrometer"/>
    <licenses of="prometheus-metrics-config" group="io.prometheus"/>
    <licenses of="prometheus-metrics-core" group="io.prometheus"/>
    <licenses of="prometheus-metrics-exposition-textformats" group="io.prometheus"/>
    <licenses of="prometheus-metrics-model" group="io.prometheus"/>
    <licenses of="prometheus-metrics-tracer-common" group="io.prometheus"/>
    <!-- For the libraries whose jars carry no licence text. -->
    <copy todir="${work}/libraries/META-INF/licenses">
      <fileset dir="src/main/licenses"/>
    </copy>
    <zip destfile="${work}/libraries.zip" filesonly="true">
      <sort>
        <fileset dir="${work}/libraries" excludes="private/net/bytebuddy/jar/asm/**"/>
      </sort>
    </zip>
  </target>

  <target name="is-current" depends="libraries">
    <uptodate property="jar.current" targetfile="${jar}">
      <srcresources>
        <fileset dir="${project.build.directory}" includes="classes/**,jar/libraries.zip"/>
        <file file="${collector}"/>
      </srcresources>
    </uptodate>
  </target>

  <target name="jar" depends="is-current" unless="jar.current">
    <delete dir="${work}/own"/>
    <delete file="${work}/own.zip"/>
    <unzip src="${collector}" dest="${work}/own">
      <patternset excludes="META-INF/MANIFEST.MF,META-INF/maven/**,META-INF/licenses/**,**/package-info.class"/>
      <mapper refid="private"/>
    </unzip>
    <unzip src="${collector}" dest="${work}/own">
      <patternset includes="META-INF/licenses/**"/>
    </unzip>
    <copy todir="${work}/own" includeEmptyDirs="false">
      <fileset dir="${project.build.outputDirectory}" includes="sun/nio/*/Systally*"/>
      <fileset dir="${project.build.outputDirectory}"
               excludes="dev/systally/launch/**,jdk/**,sun/**,**/package-info.class">
        <or>
          <filename name="java/systally/**"/>
          <filename name="java/**" negate="true"/>
        </or>
      </fileset>
      <mapper refid="private"/>
    </copy>
    <!-- A start splits the tables of natives into words in the interpreter, so they go without comments and padding. -->
    <replaceregexp match="^#.*\n| +(?= )" replace="" flags="gm" encoding="UTF-8">
      <fileset dir="${work}/own" includes="**/natives.txt"/>
    </replaceregexp>
    <!-- The boot classes once more, in one file with a list of its parts, which a start reads in one call. -->
    <sort id="boot.classes">
      <fileset dir="${work}/own/private" includes="dev/systally/runtime/**,dev/systally/collector/term/**,java/**,sun/**"/>
    </sort>
    <concat destfile="${work}/own/private/dev/systally/install/boot-classes.bin" binary="true">
      <resources refid="boot.classes"/>
    </concat>
    <length property="boot.lengths" mode="each">
      <resources refid="boot.classes"/>
    </length>
    <concat destfile="${work}/own/private/dev/systally/install/boot-classes.txt" eol="lf">
      <propertyresource name="boot.lengths"/>
      <filterchain>
        <replacestring from="${file.separator}" to="/"/>
        <replaceregex pattern=".*/own/private/(.*)\.classdata :" replace="\1"/>
      </filterchain>
    </concat>
    <!-- The launcher is compiled again for the jar: Java 8 must load it to be told that it is too old. -->
    <javac srcdir="src/main/java" includes="dev/systally/launch/*.java" excludes="**/package-info.java" sourcepath=""
           destdir="${work}/own" classpathref="maven.compile.classpath" includeantruntime="false"
           release="8" encoding="UTF-8" debug="true">
      <compilerarg line="-Xlint:-options -proc:none"/>
    </javac>
    <echo file="${work}/own/META-INF/MANIFEST.MF">Manifest-Version: 1.0
Premain-Class: dev.systally.launch.Launcher
Agent-Class: dev.systally.launch.Launcher
Main-Class: dev.systally.launch.Launcher
Can-Retransform-Classes: true
Implementation-Title: Systally
Implementation-Version: ${project.version}
</echo>
    <!-- What every start loads is stored, not deflated, to save the time of inflating it. -->
    <zip destfile="${work}/own.zip" compress="false" filesonly="true">
      <sort>
        <fileset dir="${work}/own"/>
      </sort>
      <sort>
        <fileset dir="${work}/libraries" includes="private/net/bytebuddy/jar/asm/**"/>
      </sort>
    </zip>
    <zip destfile="${work}/systally.jar" keepcompression="true" filesonly="true" duplicate="fail"
         modificationtime="${entry.time}">
      <zipfileset src="${work}/own.zip"/>
      <zipfileset src="${work}/libraries.zip"/>
    </zip>
    <move file="${work}/systally.jar" tofile="${jar}"/>
  </target>
</project>
