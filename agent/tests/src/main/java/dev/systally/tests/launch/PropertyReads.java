package dev.systally.tests.launch;

import java.util.Collections;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** An agent that notes the name of each system property that is read after it. */
public final class PropertyReads {
    static final Set<String> READ = Collections.synchronizedSet(new TreeSet<>());

    private PropertyReads() {}

    public static void premain(@Nullable String arguments) {
        Properties noting = new Properties() {
            private static final long serialVersionUID = 1;

            @Override
            public @Nullable String getProperty(String name) {
                READ.add(name);
                return super.getProperty(name);
            }
        };
        noting.putAll(System.getProperties());
        System.setProperties(noting);
    }
}
