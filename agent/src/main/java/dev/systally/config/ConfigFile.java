package dev.systally.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.glaforge.i18n.io.CharsetToolkit;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Reads a properties file in whichever encoding an editor saved it. */
final class ConfigFile {
    private static final int MOST_BYTES = 1 << 20;

    private ConfigFile() {}

    /** Returns the settings in order, repeated ones included. An exception's message is a reason fit for the user. */
    static List<Setting> read(String path) throws IOException {
        File file = new File(path);
        // Opening a named pipe would hold up the application's start for ever.
        if (!file.isFile()) {
            throw new IOException(file.exists() ? "it is not a regular file" : "there is no such file");
        }
        if (!file.canRead()) {
            throw new IOException("permission denied");
        }
        try (InputStream in = new FileInputStream(file)) {
            return parse(in.readNBytes(MOST_BYTES + 1), " in " + Setting.printable(path));
        }
    }

    static List<Setting> parse(byte[] bytes, String place) throws IOException {
        if (bytes.length > MOST_BYTES) {
            throw new IOException("it is larger than 1 MiB");
        }
        // It does not look at the last six bytes of what it is given.
        Charset charset = new CharsetToolkit(Arrays.copyOf(bytes, bytes.length + 6), ISO_8859_1).guessEncoding();
        String saved = new String(bytes, charset);
        if (saved.contains("\0\0")) {
            throw new IOException("it is not text");
        }
        // UTF-16 with no byte order mark has a NUL beside each letter.
        String text = saved.replace("\0", "").replace("\uFEFF", "").replace('\u00A0', ' ');
        Lines lines = new Lines(place);
        try {
            lines.load(new StringReader(text));
        } catch (IllegalArgumentException e) {
            throw new IOException("it has a broken \\u escape; write a backslash as \\\\", e);
        }
        return lines.settings;
    }

    /** Takes each line as the JDK's parser meets it; a plain Properties would forget order and repeats. */
    @SuppressWarnings("serial") // Never serialised.
    private static final class Lines extends Properties {
        final List<Setting> settings = new ArrayList<>();
        private final String place;

        Lines(String place) {
            this.place = place;
        }

        @Override
        public synchronized @Nullable Object put(Object name, Object value) {
            settings.add(new Setting(name.toString(), withoutComment(value.toString()), place));
            return null;
        }

        // The format has no trailing comments, but people write them, and one left in a glob would match nothing.
        private static String withoutComment(String value) {
            for (int i = value.indexOf('#'); i >= 0; i = value.indexOf('#', i + 1)) {
                if (i == 0 || value.charAt(i - 1) <= ' ') {
                    return value.substring(0, i);
                }
            }
            return value;
        }
    }
}
