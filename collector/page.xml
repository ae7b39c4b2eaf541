<?xml version="1.0" encoding="UTF-8"?>
<!-- Joins src/main/page into one script and one style sheet, each with the hash that the page's security policy allows. -->
<project name="systally-page" default="page">
  <property name="source" location="src/main/page"/>
  <property name="preact" location="${project.build.directory}/preact"/>
  <property name="out" location="${project.build.outputDirectory}/dev/systally/collector/report"/>

  <macrodef name="join">
    <attribute name="to"/>
    <element name="parts" implicit="true"/>
    <sequential>
      <concat destfile="${out}/@{to}" encoding="UTF-8" outputencoding="UTF-8" overwrite="false" fixlastline="true">
        <parts/>
        <filterchain>
          <!-- A browser hashes the text with its line ends made LF. -->
          <fixcrlf eol="lf"/>
          <linecontains negate="true">
            <contains value="sourceMappingURL"/>
          </linecontains>
        </filterchain>
      </concat>
      <checksum file="${out}/@{to}" algorithm="SHA-256" fileext=".sha256"/>
    </sequential>
  </macrodef>

  <target name="page">
    <unzip src="${org.webjars.npm:preact:jar}" dest="${preact}" failOnEmptyArchive="true">
      <patternset includes="**/preact/*/dist/preact.umd.js,META-INF/resources/webjars/preact/*/LICENSE"/>
      <flattenmapper/>
    </unzip>
    <copy file="${preact}/LICENSE" todir="${project.build.outputDirectory}/META-INF/licenses/preact"/>
    <!-- Every saved page is a copy of Preact, and so carries its licence. -->
    <loadfile property="preact.license" srcfile="${preact}/LICENSE" encoding="UTF-8"/>
    <join to="page.js">
      <header>/* Preact: ${preact.license}*/&#10;</header>
      <file file="${preact}/preact.umd.js"/>
      <file file="${source}/elements.js"/>
      <sort>
        <fileset dir="${source}" includes="*.js" excludes="elements.js,main.js"/>
      </sort>
      <file file="${source}/main.js"/>
    </join>
    <join to="page.css">
      <sort>
        <fileset dir="${source}" includes="*.css"/>
      </sort>
    </join>
  </target>
</project>
