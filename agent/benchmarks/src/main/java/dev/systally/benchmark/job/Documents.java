package dev.systally.benchmark.job;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import javax.xml.transform.TransformerException;
import javax.xml.transform.stream.StreamResult;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.TransformerFactoryImpl;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.io.IOUtils;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;

/** A PDF and an XML document, written and read. */
final class Documents {
    private Documents() {}

    /** With the scratch file that PDFBox offers to keep a large document out of the heap. */
    static final class Pdf implements Job {
        @Override
        public long run(Folders folders) throws IOException {
            File file = folders.output().resolve("chart.pdf").toFile();
            try (PDDocument document = new PDDocument(IOUtils.createTempFileOnlyStreamCache())) {
                document.setDocumentId(1L);
                for (int number = 0; number < 200; number++) {
                    PDPage page = new PDPage();
                    document.addPage(page);
                    try (PDPageContentStream drawing = new PDPageContentStream(document, page)) {
                        for (int bar = 0; bar < 100; bar++) {
                            drawing.addRect(5f * bar, 50, 4, (bar * 31 + number) % 600);
                        }
                        drawing.fill();
                    }
                }
                document.save(file);
            }
            long sum = 0;
            try (PDDocument document = Loader.loadPDF(file)) {
                for (PDPage page : document.getPages()) {
                    sum += Arrays.hashCode(page.getContents().readAllBytes());
                }
            }
            return sum;
        }
    }

    static final class Xslt implements Job {
        private static final String STYLESHEET = """
                <stylesheet xmlns="http://www.w3.org/1999/XSL/Transform" version="3.0">
                  <output method="text"/>
                  <template match="/pages">
                    <for-each select="page"><sort select="."/><value-of select="upper-case(.)"/></for-each>
                  </template>
                </stylesheet>
                """;

        @Override
        public void prepare(Folders folders) throws IOException {
            StringBuilder pages = new StringBuilder("<pages>");
            for (int i = 0; i < 5000; i++) {
                pages.append("<page>").append(Words.of(i, 40)).append("</page>");
            }
            Files.writeString(folders.input().resolve("pages.xml"), pages.append("</pages>"));
            Files.writeString(folders.input().resolve("sort.xsl"), STYLESHEET);
        }

        @Override
        public long run(Folders folders) throws TransformerException {
            new TransformerFactoryImpl()
                    .newTransformer(
                            new StreamSource(folders.input().resolve("sort.xsl").toFile()))
                    .transform(
                            new StreamSource(
                                    folders.input().resolve("pages.xml").toFile()),
                            new StreamResult(
                                    folders.output().resolve("sorted.txt").toFile()));
            return 0;
        }
    }
}
