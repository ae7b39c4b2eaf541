<Configuration>
  <Appenders>
    <RollingFile name="log4j-size" fileName="${sys:logs}/log4j-size/now.log" filePattern="${sys:logs}/log4j-size/%i.log">
      <PatternLayout pattern="%m%n"/>
      <SizeBasedTriggeringPolicy size="20KB"/>
      <DefaultRolloverStrategy max="50"/>
    </RollingFile>
    <RollingFile name="log4j-time" fileName="${sys:logs}/log4j-time/now.log"
                 filePattern="${sys:logs}/log4j-time/%d{yyyyMMddHHmmss}.log">
      <PatternLayout pattern="%m%n"/>
      <TimeBasedTriggeringPolicy/>
    </RollingFile>
    <RollingRandomAccessFile name="log4j-random-access" fileName="${sys:logs}/log4j-random-access/now.log"
                             filePattern="${sys:logs}/log4j-random-access/%d{yyyyMMddHHmmss}-%i.log">
      <PatternLayout pattern="%m%n"/>
      <Policies>
        <SizeBasedTriggeringPolicy size="20KB"/>
        <TimeBasedTriggeringPolicy/>
      </Policies>
      <DefaultRolloverStrategy max="50"/>
    </RollingRandomAccessFile>
  </Appenders>
  <Loggers>
    <Root level="info">
      <AppenderRef ref="log4j-size"/>
      <AppenderRef ref="log4j-time"/>
      <AppenderRef ref="log4j-random-access"/>
    </Root>
  </Loggers>
</Configuration>
