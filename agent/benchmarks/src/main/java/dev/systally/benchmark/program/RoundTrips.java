package dev.systally.benchmark.program;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Scanner;

/** Reads a style's index and a number of milliseconds, talks for that long, and prints the median and p99 in ns. */
public final class RoundTrips {
    private RoundTrips() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        List<Conversation> conversations = new ArrayList<>();
        for (Conversation.Style style : Conversation.Style.all()) {
            conversations.add(new Conversation(style));
        }
        long[] nanos = new long[1 << 20];
        Scanner orders = new Scanner(System.in, US_ASCII);
        while (orders.hasNextInt()) {
            Conversation conversation = conversations.get(orders.nextInt());
            long millis = orders.nextLong();
            long end = System.nanoTime() + millis * 1_000_000;
            int trips = 0;
            do {
                nanos[trips++] = conversation.roundTripNanos();
            } while (trips < nanos.length && System.nanoTime() - end < 0);
            Arrays.sort(nanos, 0, trips);
            System.out.println(nanos[trips / 2] + " " + nanos[trips * 99 / 100]);
        }
    }
}
