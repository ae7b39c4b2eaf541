package dev.systally.tests.threads;

/** Work that is not HTTP: a batch of messages, one of which is refused. */
public final class Consumer extends Base {
    public static void main(String[] args) {
        Journal.writeOne();
        new Consumer().batch();
        Journal.writeOne();
        Audit.record(3L);
    }

    void batch() {
        Journal.write(2);
        for (int message = 0; message < 5; message++) {
            try {
                handle(message);
            } catch (IllegalArgumentException refused) {
                System.out.println(refused.getMessage());
                Journal.writeOne();
            }
        }
        inherited();
    }

    private void handle(int message) {
        Journal.writeSeven();
        if (message == 2) {
            throw new IllegalArgumentException("message 2 is refused");
        }
    }

    static final class Audit {
        private Audit() {}

        static long record(long entries) {
            if (entries == 0) {
                return 0;
            }
            Journal.writeOne();
            return record(entries - 1) + 1;
        }
    }
}
