<Configuration shutdownHook="disable">
  <Appenders>
    <File name="flushing" fileName="${sys:logs}/flushing.log">
      <ThresholdFilter level="INFO"/>
      <PatternLayout pattern="%level %msg%n"/>
    </File>
    <File name="buffered" fileName="${sys:logs}/buffered.log" immediateFlush="false">
      <ThresholdFilter level="INFO"/>
      <PatternLayout pattern="%level %msg%n"/>
    </File>
    <RollingFile name="rolling" fileName="${sys:logs}/rolling.log"
        filePattern="${sys:logs}/rolling.%i.log">
      <ThresholdFilter level="INFO"/>
      <PatternLayout pattern="%level %msg%n"/>
      <SizeBasedTriggeringPolicy size="40KB"/>
      <DefaultRolloverStrategy fileIndex="nomax"/>
    </RollingFile>
    <RollingFile name="rolling-buffered" fileName="${sys:logs}/rolling-buffered.log" immediateFlush="false"
        filePattern="${sys:logs}/archive.%i.gz">
      <ThresholdFilter level="INFO"/>
      <PatternLayout pattern="%level %msg%n"/>
      <SizeBasedTriggeringPolicy size="40KB"/>
      <DefaultRolloverStrategy fileIndex="nomax"/>
    </RollingFile>
    <RandomAccessFile name="random" fileName="${sys:logs}/random.log">
      <ThresholdFilter level="INFO"/>
      <PatternLayout pattern="%level %msg%n"/>
    </RandomAccessFile>
    <RollingRandomAccessFile name="random-rolling" fileName="${sys:logs}/random-rolling.log" immediateFlush="false"
        filePattern="${sys:logs}/random-rolling.%i.log">
      <ThresholdFilter level="INFO"/>
      <PatternLayout pattern="%level %msg%n"/>
      <SizeBasedTriggeringPolicy size="40KB"/>
      <DefaultRolloverStrategy fileIndex="nomax"/>
    </RollingRandomAccessFile>
    <RollingFile name="timed" fileName="${sys:logs}/timed.log" immediateFlush="false"
        filePattern="${sys:logs}/timed.%i.log">
      <ThresholdFilter level="INFO"/>
      <PatternLayout pattern="%level %msg%n"/>
      <CronTriggeringPolicy schedule="* * * * * ?"/>
      <DefaultRolloverStrategy fileIndex="nomax"/>
    </RollingFile>
    <Console name="console">
      <ThresholdFilter level="INFO"/>
      <PatternLayout pattern="%level %msg%n"/>
    </Console>
    <File name="queued" fileName="${sys:logs}/queued.log">
      <ThresholdFilter level="INFO"/>
      <PatternLayout pattern="%level %msg%n"/>
    </File>
    <Async name="queue"><AppenderRef ref="queued"/></Async>
    <File name="ring" fileName="${sys:logs}/ring.log">
      <ThresholdFilter level="INFO"/>
      <PatternLayout pattern="%level %msg%n"/>
    </File>
    <Routing name="tenants">
      <Routes pattern="$${ctx:tenant}">
        <Route>
          <File name="tenant-${ctx:tenant}" fileName="${sys:logs}/tenant-${ctx:tenant}.log"/>
        </Route>
      </Routes>
    </Routing>
  </Appenders>
  <Loggers>
    <Logger name="flushing"><AppenderRef ref="flushing"/></Logger>
    <Logger name="buffered"><AppenderRef ref="buffered"/></Logger>
    <Logger name="rolling"><AppenderRef ref="rolling"/></Logger>
    <Logger name="rolling-buffered"><AppenderRef ref="rolling-buffered"/></Logger>
    <Logger name="random"><AppenderRef ref="random"/></Logger>
    <Logger name="random-rolling"><AppenderRef ref="random-rolling"/></Logger>
    <Logger name="timed"><AppenderRef ref="timed"/></Logger>
    <Logger name="console"><AppenderRef ref="console"/></Logger>
    <Logger name="queued"><AppenderRef ref="queue"/></Logger>
    <AsyncLogger name="ring"><AppenderRef ref="ring"/></AsyncLogger>
    <Logger name="tenants"><AppenderRef ref="tenants"/></Logger>
    <Logger name="users"/>
    <Root level="debug"/>
  </Loggers>
</Configuration>
