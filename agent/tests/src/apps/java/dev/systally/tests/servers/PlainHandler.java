package dev.systally.tests.servers;

import jakarta.jms.Message;

/** Has a listener's method, but not its interface. */
class PlainHandler {
    public void onMessage(Message message) {
        Rounds.work();
    }
}
