<configuration>
  <appender name="logback-size" class="ch.qos.logback.core.rolling.RollingFileAppender">
    <file>${logs}/logback-size/now.log</file>
    <rollingPolicy class="ch.qos.logback.core.rolling.FixedWindowRollingPolicy">
      <fileNamePattern>${logs}/logback-size/%i.log</fileNamePattern>
      <maxIndex>20</maxIndex>
    </rollingPolicy>
    <triggeringPolicy class="ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy">
      <maxFileSize>20KB</maxFileSize>
      <checkIncrement>1 millisecond</checkIncrement>
    </triggeringPolicy>
    <encoder><pattern>%m%n</pattern></encoder>
  </appender>
  <appender name="logback-time" class="ch.qos.logback.core.rolling.RollingFileAppender">
    <file>${logs}/logback-time/now.log</file>
    <rollingPolicy class="ch.qos.logback.core.rolling.TimeBasedRollingPolicy">
      <fileNamePattern>${logs}/logback-time/%d{yyyyMMddHHmmss}.log.gz</fileNamePattern>
    </rollingPolicy>
    <encoder><pattern>%m%n</pattern></encoder>
  </appender>
  <shutdownHook/>
  <root level="info">
    <appender-ref ref="logback-size"/>
    <appender-ref ref="logback-time"/>
  </root>
</configuration>
