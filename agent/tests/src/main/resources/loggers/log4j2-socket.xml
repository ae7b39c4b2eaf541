<Configuration shutdownHook="disable">
  <Appenders>
    <Socket name="remote" host="127.0.0.1" port="${sys:port}">
      <PatternLayout pattern="%level %msg%n"/>
    </Socket>
  </Appenders>
  <Loggers>
    <Root level="info"><AppenderRef ref="remote"/></Root>
  </Loggers>
</Configuration>
