<configuration>
  <appender name="flushing" class="ch.qos.logback.core.FileAppender">
    <file>${logs}/flushing.log</file>
    <filter class="ch.qos.logback.classic.filter.ThresholdFilter"><level>INFO</level></filter>
    <encoder><pattern>%level %msg%n</pattern></encoder>
  </appender>
  <appender name="buffered" class="ch.qos.logback.core.FileAppender">
    <file>${logs}/buffered.log</file>
    <immediateFlush>false</immediateFlush>
    <filter class="ch.qos.logback.classic.filter.ThresholdFilter"><level>INFO</level></filter>
    <encoder><pattern>%level %msg%n</pattern></encoder>
  </appender>
  <appender name="rolling" class="ch.qos.logback.core.rolling.RollingFileAppender">
    <file>${logs}/rolling.log</file>
    <rollingPolicy class="ch.qos.logback.core.rolling.FixedWindowRollingPolicy">
      <fileNamePattern>${logs}/rolling.%i.log</fileNamePattern>
      <maxIndex>20</maxIndex>
    </rollingPolicy>
    <triggeringPolicy class="dev.systally.tests.loggers.EveryFewLines"/>
    <filter class="ch.qos.logback.classic.filter.ThresholdFilter"><level>INFO</level></filter>
    <encoder><pattern>%level %msg%n</pattern></encoder>
  </appender>
  <appender name="rolling-buffered" class="ch.qos.logback.core.rolling.RollingFileAppender">
    <file>${logs}/rolling-buffered.log</file>
    <immediateFlush>false</immediateFlush>
    <rollingPolicy class="ch.qos.logback.core.rolling.FixedWindowRollingPolicy">
      <fileNamePattern>${logs}/archive.%i.gz</fileNamePattern>
      <maxIndex>20</maxIndex>
    </rollingPolicy>
    <triggeringPolicy class="dev.systally.tests.loggers.EveryFewLines"/>
    <filter class="ch.qos.logback.classic.filter.ThresholdFilter"><level>INFO</level></filter>
    <encoder><pattern>%level %msg%n</pattern></encoder>
  </appender>
  <appender name="prudent" class="ch.qos.logback.core.FileAppender">
    <file>${logs}/prudent.log</file>
    <prudent>true</prudent>
    <filter class="ch.qos.logback.classic.filter.ThresholdFilter"><level>INFO</level></filter>
    <encoder><pattern>%level %msg%n</pattern></encoder>
  </appender>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <filter class="ch.qos.logback.classic.filter.ThresholdFilter"><level>INFO</level></filter>
    <encoder><pattern>%level %msg%n</pattern></encoder>
  </appender>
  <appender name="queued" class="ch.qos.logback.core.FileAppender">
    <file>${logs}/queued.log</file>
    <filter class="ch.qos.logback.classic.filter.ThresholdFilter"><level>INFO</level></filter>
    <encoder><pattern>%level %msg%n</pattern></encoder>
  </appender>
  <appender name="queue" class="ch.qos.logback.classic.AsyncAppender">
    <discardingThreshold>0</discardingThreshold>
    <maxFlushTime>0</maxFlushTime>
    <appender-ref ref="queued"/>
  </appender>
  <appender name="tenants" class="ch.qos.logback.classic.sift.SiftingAppender">
    <discriminator><key>tenant</key><defaultValue>none</defaultValue></discriminator>
    <sift>
      <appender name="tenant-${tenant}" class="ch.qos.logback.core.FileAppender">
        <file>${logs}/tenant-${tenant}.log</file>
        <encoder><pattern>%level %msg%n</pattern></encoder>
      </appender>
    </sift>
  </appender>

  <logger name="flushing"><appender-ref ref="flushing"/></logger>
  <logger name="buffered"><appender-ref ref="buffered"/></logger>
  <logger name="rolling"><appender-ref ref="rolling"/></logger>
  <logger name="rolling-buffered"><appender-ref ref="rolling-buffered"/></logger>
  <logger name="prudent"><appender-ref ref="prudent"/></logger>
  <logger name="console"><appender-ref ref="console"/></logger>
  <logger name="queued"><appender-ref ref="queue"/></logger>
  <logger name="tenants"><appender-ref ref="tenants"/></logger>
</configuration>
