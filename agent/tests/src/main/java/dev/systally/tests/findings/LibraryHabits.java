package dev.systally.tests.findings;

import java.awt.image.BufferedImage;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Random;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;

/** Waste inside the JDK's libraries, which have fixes of their own. Each public method is a request. */
final class LibraryHabits {
    private static final boolean FIXED = Habits.FIXED;
    private static final int ENTRIES = 100;

    private final BufferedImage tile = new BufferedImage(64, 64, BufferedImage.TYPE_INT_RGB);
    private final byte[] noise = new byte[64 << 10];
    private final DocumentBuilderFactory kept = DocumentBuilderFactory.newInstance();
    private final ClassLoader withService;

    LibraryHabits() throws IOException {
        new Random(1).nextBytes(noise);
        for (int i = 0; i < 64 * 64; i++) {
            tile.setRGB(i % 64, i / 64, noise[i] * 0x10305);
        }
        ImageIO.setUseCache(!FIXED);
        ImageIO.write(tile, "gif", new File("tile.gif"));
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(Path.of("noise.gz")), 8192)) {
            out.write(noise);
        }
        try (ZipOutputStream zip = archive("notes.zip")) {
            for (int i = 0; i < ENTRIES; i++) {
                zip.putNextEntry(new ZipEntry("note-" + i));
                zip.write(noise, i, 700);
            }
        }
        try (ZipOutputStream jar = archive("parser.jar")) {
            jar.putNextEntry(new ZipEntry("META-INF/services/" + DocumentBuilderFactory.class.getName()));
            jar.write('#');
        }
        withService =
                new URLClassLoader(new URL[] {Path.of("parser.jar").toUri().toURL()}, null);
    }

    private static ZipOutputStream archive(String name) throws IOException {
        return new ZipOutputStream(new BufferedOutputStream(new FileOutputStream(name)));
    }

    public void encodeImage() throws IOException {
        ImageIO.write(tile, "png", new ByteArrayOutputStream());
    }

    public void decodeImage() throws IOException {
        if (FIXED) {
            try (InputStream in = new BufferedInputStream(new FileInputStream("tile.gif"))) {
                ImageIO.read(in);
            }
        } else {
            ImageIO.read(new File("tile.gif"));
        }
    }

    public void writeJar() throws IOException {
        OutputStream file = new FileOutputStream("export.jar");
        try (JarOutputStream jar = new JarOutputStream(FIXED ? new BufferedOutputStream(file) : file)) {
            jar.putNextEntry(new JarEntry("noise"));
            jar.write(noise, 0, noise.length);
        }
    }

    public void gunzip() throws IOException {
        InputStream file = new FileInputStream("noise.gz");
        try (InputStream gzip = new GZIPInputStream(FIXED ? new BufferedInputStream(file) : file)) {
            gzip.readAllBytes();
        }
    }

    public void readEntries() throws IOException {
        if (FIXED) {
            try (ZipInputStream all = new ZipInputStream(new BufferedInputStream(new FileInputStream("notes.zip")))) {
                while (all.getNextEntry() != null) {
                    all.readAllBytes();
                }
            }
            return;
        }
        try (ZipFile zip = new ZipFile("notes.zip")) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                zip.getInputStream(entry).readAllBytes();
            }
        }
    }

    public void findParser() {
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(withService);
        for (int i = 0; i < 5; i++) {
            DocumentBuilderFactory factory = FIXED ? kept : DocumentBuilderFactory.newInstance(); // each time
            factory.setValidating(false);
        }
        Thread.currentThread().setContextClassLoader(before);
    }
}
