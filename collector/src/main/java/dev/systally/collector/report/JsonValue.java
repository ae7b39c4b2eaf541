package dev.systally.collector.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A part of a JSON document of bounded size, which knows where it stands so that a complaint can say so. */
final class JsonValue {
    private static final int MOST_MIB = 128;
    private static final int MOST_DEPTH = 16;
    private static final int MOST_TOKENS = 4_000_000;
    private static final int MOST_CHARACTERS = 100_000;

    private static final JsonFactory FACTORY = new JsonFactoryBuilder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxDocumentLength((long) MOST_MIB << 20)
                    .maxTokenCount(MOST_TOKENS)
                    .maxStringLength(MOST_CHARACTERS)
                    .build())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    /** A map, a list, a string, a long or a boolean; the token for any other value; null for a missing one. */
    private final @Nullable Object value;

    private final String place;

    private JsonValue(@Nullable Object value, String place) {
        this.value = value;
        this.place = place;
    }

    /** Reads one JSON object, in any Unicode encoding. */
    static JsonValue parse(InputStream in) throws IOException, BadInputException {
        try (JsonParser parser = FACTORY.createParser(in)) {
            return document(parser);
        } catch (StreamConstraintsException e) {
            throw new BadInputException(
                    "it is too large: " + e.getOriginalMessage().replaceAll(", from `.*`", ""));
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String line = at == null ? "" : " at line " + at.getLineNr();
            if (e instanceof JsonEOFException || e.getOriginalMessage().startsWith("Unexpected end-of-input")) {
                throw new BadInputException("it is cut short" + line);
            }
            // What follows the first colon is the parser's advice to programmers.
            String cause = e.getOriginalMessage().split(": | \\(for |\n", 2)[0];
            throw new BadInputException("it is not valid JSON" + line + ": " + Printable.shortened(cause, 100));
        } catch (CharConversionException e) {
            throw new BadInputException("it is not text");
        }
    }

    private static JsonValue document(JsonParser parser) throws IOException, BadInputException {
        JsonToken first = parser.nextToken();
        if (first != JsonToken.START_OBJECT) {
            throw new BadInputException(first == null ? "it is empty" : "it is not a JSON object");
        }
        Object root = read(parser, 1);
        if (parser.nextToken() != null) {
            throw new BadInputException("more follows the report's end, at line "
                    + parser.currentLocation().getLineNr());
        }
        return new JsonValue(root, "");
    }

    private static Object read(JsonParser parser, int depth) throws IOException, BadInputException {
        if (depth > MOST_DEPTH) {
            throw new BadInputException("it is nested more than " + MOST_DEPTH + " levels deep");
        }
        JsonToken token = parser.currentToken();
        switch (token) {
            case START_OBJECT:
                Map<String, Object> fields = new LinkedHashMap<>(4);
                while (parser.nextToken() != JsonToken.END_OBJECT) {
                    String name = parser.currentName();
                    parser.nextToken();
                    fields.put(name, read(parser, depth + 1));
                }
                return fields;
            case START_ARRAY:
                List<Object> items = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(read(parser, depth + 1));
                }
                return items;
            case VALUE_STRING:
                return parser.getText();
            case VALUE_NUMBER_INT:
                return parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER ? token : parser.getLongValue();
            case VALUE_NUMBER_FLOAT:
                // Tools such as jq may rewrite a large count with an exponent.
                double number = parser.getDoubleValue();
                return number == Math.rint(number) && Math.abs(number) < 0x1p63 ? (Object) (long) number : token;
            case VALUE_TRUE:
            case VALUE_FALSE:
                return parser.getBooleanValue();
            default:
                return token;
        }
    }

    boolean isPresent() {
        return value != null && value != JsonToken.VALUE_NULL;
    }

    JsonValue get(String name) throws BadInputException {
        return new JsonValue(asMap().get(name), place.isEmpty() ? name : place + "." + name);
    }

    String text() throws BadInputException {
        if (value instanceof String) {
            return (String) value;
        }
        throw isNot("text");
    }

    String textOrEmpty() throws BadInputException {
        return isPresent() ? text() : "";
    }

    long count() throws BadInputException {
        if (value instanceof Long && (Long) value >= 0) {
            return (Long) value;
        }
        throw isNot("a whole number, 0 or more");
    }

    long countOrZero() throws BadInputException {
        return isPresent() ? count() : 0;
    }

    boolean isTrue() {
        return value instanceof Boolean && (Boolean) value;
    }

    <T> List<T> list(Reader<T> reader) throws BadInputException {
        if (!(value instanceof List)) {
            throw isNot("a list");
        }
        List<T> items = new ArrayList<>();
        for (Object item : (List<?>) value) {
            items.add(reader.read(new JsonValue(item, place + "[" + items.size() + "]")));
        }
        return items;
    }

    <T> List<T> listOrEmpty(Reader<T> reader) throws BadInputException {
        return isPresent() ? list(reader) : List.of();
    }

    /** An object whose every value is a count; empty if it is missing. */
    Map<String, Long> counts() throws BadInputException {
        Map<String, Long> counts = new LinkedHashMap<>();
        if (isPresent()) {
            for (Object name : asMap().keySet()) {
                counts.put((String) name, get((String) name).count());
            }
        }
        return counts;
    }

    BadInputException isNot(String expected) {
        return new BadInputException(
                Printable.shortened(place, 100) + (value == null ? " is missing" : " must be " + expected));
    }

    private Map<?, ?> asMap() throws BadInputException {
        if (value instanceof Map) {
            return (Map<?, ?>) value;
        }
        throw isNot("an object");
    }

    /** Makes one item of a list. */
    interface Reader<T> {
        T read(JsonValue item) throws BadInputException;
    }
}
