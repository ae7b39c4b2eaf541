package dev.systally.tests.servers;

import io.grpc.CallOptions;
import io.grpc.ChannelCredentials;
import io.grpc.ClientCall;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor.MethodType;
import io.grpc.Status;
import io.grpc.TlsChannelCredentials;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.TrustManagerFactory;

/**
 * Calls {@link GrpcShop}, with many RPCs at once on one connection. Each line of its input is {@code ID plain|tls CALLS
 * METHOD[,METHOD] MESSAGES REPEATS end|cancel}, and it answers with the ID and the distinct outcomes.
 */
public final class GrpcCustomer {
    private GrpcCustomer() {}

    public static void main(String[] args) throws Exception {
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(KeyStore.getInstance(Work.keyStore().toFile(), Work.PASSWORD.toCharArray()));
        ManagedChannel plain = connect(Integer.getInteger("port"), InsecureChannelCredentials.create());
        ManagedChannel tls = connect(
                Integer.getInteger("tls.port"),
                TlsChannelCredentials.newBuilder()
                        .trustManager(trust.getTrustManagers())
                        .build());
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
        for (String line; (line = in.readLine()) != null; ) {
            String[] words = line.split(" ");
            List<Call> calls = new ArrayList<>();
            for (int i = 0; i < Integer.parseInt(words[2]); i++) {
                for (String method : words[3].split(",")) {
                    Call call = new Call(words[1].equals("tls") ? tls : plain, method);
                    String message = "tea".repeat(Integer.parseInt(words[5]));
                    call.send(message, Integer.parseInt(words[4]), words[6].equals("cancel"));
                    calls.add(call);
                }
            }
            Set<String> outcomes = new TreeSet<>();
            calls.forEach(call -> outcomes.add(call.outcome.join()));
            System.out.println(words[0] + " " + String.join("|", outcomes).replace("\n", ""));
        }
    }

    private static ManagedChannel connect(int port, ChannelCredentials credentials) {
        return Grpc.newChannelBuilderForAddress(Work.HOST, port, credentials)
                .proxyDetector(address -> null)
                .disableRetry()
                .build();
    }

    private static final class Call extends ClientCall.Listener<String> {
        final CompletableFuture<String> outcome = new CompletableFuture<>();

        private final ClientCall<String, String> call;
        private final List<String> replies = new ArrayList<>();
        private volatile int cancelAt;

        Call(ManagedChannel channel, String method) {
            call = channel.newCall(GrpcShop.method(method, MethodType.UNKNOWN), CallOptions.DEFAULT);
        }

        synchronized void send(String message, int times, boolean cancel) {
            cancelAt = cancel ? times : 0;
            call.start(this, new Metadata());
            call.request(Integer.MAX_VALUE);
            for (int i = 0; i < times; i++) {
                call.sendMessage(message);
            }
            if (!cancel) {
                call.halfClose();
            }
        }

        @Override
        public synchronized void onMessage(String reply) {
            replies.add(reply);
            if (replies.size() == cancelAt) {
                call.cancel("The customer left", null);
            }
        }

        @Override
        public synchronized void onClose(Status status, Metadata trailers) {
            outcome.complete(status.getCode() + replies.toString());
        }
    }
}
