<Configuration>
  <Appenders>
    <Console name="CONSOLE">
      <PatternLayout pattern="%d %level %msg%n"/>
    </Console>
    <File name="FILE" fileName="app.log" immediateFlush="${sys:flush}">
      <PatternLayout pattern="%d %level %msg%n"/>
    </File>
  </Appenders>
  <Loggers>
    <Root level="INFO">
      <AppenderRef ref="CONSOLE"/>
      <AppenderRef ref="FILE"/>
    </Root>
  </Loggers>
</Configuration>
