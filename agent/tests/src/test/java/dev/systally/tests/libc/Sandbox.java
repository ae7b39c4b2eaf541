package dev.systally.tests.libc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Outside;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts a JVM with no capabilities, under a seccomp profile in Docker's format. The filter binds only that process. */
final class Sandbox {
    static final int EPERM = 1;

    /** In libseccomp's order, from 1. */
    private static final List<String> OPERATORS = List.of("NE", "LT", "LE", "EQ", "GE", "GT", "MASKED_EQ");

    private Sandbox() {}

    static Path dockersDefault() {
        Path profile = Outside.cache()
                .resolve("golang-github-docker-docker-dev/usr/share/gocode/src/github.com/docker/docker")
                .resolve("profiles/seccomp/default.json");
        Outside.require(Files.exists(profile), "Docker's default profile is not at " + profile);
        return profile;
    }

    /** The profile must refuse what it does not list. Those names are left out of it. */
    static Jvm confine(Jvm command, Path profile, String... without) throws IOException {
        JsonNode json = new ObjectMapper().readTree(profile.toFile());
        if (!json.get("defaultAction").asText().equals("SCMP_ACT_ERRNO")) {
            throw new AssertionError(profile + " refuses nothing");
        }
        List<Object> arguments = new ArrayList<>(
                List.of(Compiled.confine(), json.path("defaultErrnoRet").asInt(EPERM)));
        for (JsonNode rule : json.get("syscalls")) {
            for (JsonNode name : rule.get("names")) {
                if (applies(rule) && !List.of(without).contains(name.asText())) {
                    arguments.add(name.asText() + "," + answerAndCondition(rule));
                }
            }
        }
        arguments.add("--");
        return command.under("env", arguments.toArray());
    }

    private static boolean applies(JsonNode rule) {
        JsonNode only = rule.path("includes");
        return only.path("caps").isEmpty()
                && (only.path("arches").isEmpty()
                        || only.get("arches").toString().contains("amd64"));
    }

    private static String answerAndCondition(JsonNode rule) {
        boolean allows = rule.get("action").asText().equals("SCMP_ACT_ALLOW");
        String answer = allows ? "0" : rule.path("errnoRet").asText("" + EPERM);
        JsonNode test = rule.path("args").path(0);
        if (test.isMissingNode()) {
            return answer;
        }
        int operator = OPERATORS.indexOf(test.get("op").asText().replace("SCMP_CMP_", "")) + 1;
        return answer + "," + test.get("index") + "," + operator + "," + test.get("value") + ","
                + test.path("valueTwo").asLong();
    }
}
