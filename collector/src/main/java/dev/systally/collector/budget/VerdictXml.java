package dev.systally.collector.budget;

import dev.systally.collector.budget.LimitResult.State;
import dev.systally.collector.model.ProbeStatus;
import dev.systally.collector.report.Printable;
import java.io.StringWriter;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A verdict as JUnit's XML: a route is a class, and each of its limits a test. */
final class VerdictXml {
    private final XMLStreamWriter xml;

    private VerdictXml(XMLStreamWriter xml) {
        this.xml = xml;
    }

    static String of(Verdict verdict) {
        StringWriter out = new StringWriter();
        try {
            new VerdictXml(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out)).write(verdict);
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        // The only two characters that are printable, and that XML forbids.
        return out.toString().replaceAll("[\\uFFFE\\uFFFF]", "?") + "\n";
    }

    private void write(Verdict verdict) throws XMLStreamException {
        List<LimitResult> results = verdict.results();
        List<ProbeStatus> probes = verdict.failedProbes();
        long failed =
                results.stream().filter(result -> result.state != State.OK).count();
        xml.writeStartDocument("UTF-8", "1.0");
        xml.writeCharacters("\n");
        xml.writeStartElement("testsuite");
        xml.writeAttribute("name", "Syscall budget");
        xml.writeAttribute("tests", Integer.toString(results.size() + probes.size()));
        xml.writeAttribute("failures", Long.toString(failed + probes.size()));
        xml.writeAttribute("errors", "0");
        xml.writeAttribute("skipped", "0");
        xml.writeAttribute("time", "0");
        for (LimitResult result : results) {
            startCase(result.route.toString(), result.measure.toString());
            if (result.state != State.OK) {
                fail(result.sentence(), new VerdictText(verdict).explain(List.of(result)));
            }
            xml.writeEndElement();
        }
        for (ProbeStatus probe : probes) {
            startCase("probes", probe.name());
            fail("the probe failed", Printable.of(VerdictText.explain(probe)));
            xml.writeEndElement();
        }
        xml.writeCharacters("\n");
        xml.writeEndDocument();
        xml.close();
    }

    private void startCase(String group, String name) throws XMLStreamException {
        xml.writeCharacters("\n  ");
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", Printable.of(group));
        xml.writeAttribute("name", Printable.of(name));
        xml.writeAttribute("time", "0");
    }

    private void fail(String message, String detail) throws XMLStreamException {
        xml.writeStartElement("failure");
        xml.writeAttribute("type", "budget");
        xml.writeAttribute("message", Printable.of(message));
        xml.writeCharacters(detail.strip());
        xml.writeEndElement();
    }
}
