package dev.systally.tests.servers;

import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobDetail;
import org.quartz.JobExecutionContext;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.SimpleScheduleBuilder;
import org.quartz.TriggerBuilder;
import org.quartz.impl.StdSchedulerFactory;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.quartz.MethodInvokingJobDetailFactoryBean;
import org.springframework.scheduling.quartz.QuartzJobBean;

/** Quartz's jobs, with and without Spring, and a {@code @Scheduled} method of a class that Spring subclasses. */
public final class TimedJobs implements Rounds.Part {
    private final Scheduler quartz;

    public TimedJobs() throws SchedulerException {
        Properties settings = new Properties();
        settings.setProperty("org.quartz.threadPool.threadCount", "2");
        quartz = new StdSchedulerFactory(settings).getScheduler();
        quartz.start();
    }

    @Override
    public void round() throws Exception {
        repeat(JobBuilder.newJob(Plain.class).build());
        repeat(JobBuilder.newJob(OfSpring.class).build());
        MethodInvokingJobDetailFactoryBean invoking = new MethodInvokingJobDetailFactoryBean();
        invoking.setName(UUID.randomUUID().toString());
        invoking.setTargetObject(this);
        invoking.setTargetMethod("tidy");
        invoking.afterPropertiesSet();
        repeat(invoking.getObject());
        new AnnotationConfigApplicationContext(Nightly.class).registerShutdownHook();
    }

    private void repeat(JobDetail job) throws SchedulerException {
        SimpleScheduleBuilder schedule = SimpleScheduleBuilder.simpleSchedule()
                .withIntervalInMilliseconds(1)
                .withRepeatCount(Rounds.EACH - 1)
                .withMisfireHandlingInstructionIgnoreMisfires();
        quartz.scheduleJob(
                job, TriggerBuilder.newTrigger().withSchedule(schedule).build());
    }

    public void tidy() {
        Rounds.work();
    }

    public static final class Plain implements Job {
        @Override
        public void execute(JobExecutionContext context) {
            Rounds.work();
        }
    }

    public static final class OfSpring extends QuartzJobBean {
        @Override
        protected void executeInternal(JobExecutionContext context) {
            Rounds.work();
        }
    }

    @Configuration
    @EnableScheduling
    static class Nightly {
        private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(1);
        private int runs;

        @Bean
        ScheduledExecutorService taskScheduler() {
            return threads;
        }

        @Scheduled(fixedDelay = 1)
        void run() {
            Rounds.work();
            if (++runs == Rounds.EACH) {
                threads.shutdown();
            }
        }
    }
}
