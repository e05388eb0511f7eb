package dev.stride.api.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.api.Diagnostic;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Outcomes as the XML that CI systems show as tests. */
final class JunitReport {
  private static final Pattern NOT_XML =
      Pattern.compile("[^\\t\\n\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]");

  private JunitReport() {}

  static byte[] of(List<Outcome> outcomes) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      XMLStreamWriter xml =
          XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(bytes, UTF_8.name());
      xml.writeStartDocument(UTF_8.name(), "1.0");
      xml.writeStartElement("testsuite");
      xml.writeAttribute("name", "stride-opt");
      xml.writeAttribute("tests", Integer.toString(outcomes.size()));
      xml.writeAttribute(
          "failures",
          Long.toString(outcomes.stream().filter(each -> each.status() != Status.OK).count()));
      xml.writeAttribute("errors", "0");
      for (Outcome outcome : outcomes) {
        write(outcome, xml);
      }
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException failure) {
      throw new IOException(failure);
    }
    return bytes.toByteArray();
  }

  private static void write(Outcome outcome, XMLStreamWriter xml) throws XMLStreamException {
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", "stride-opt");
    xml.writeAttribute("name", legal(outcome.name()));
    xml.writeAttribute("time", String.format(Locale.ROOT, "%.6f", outcome.micros() / 1e6));
    if (outcome.status() != Status.OK) {
      xml.writeStartElement("failure");
      xml.writeAttribute("type", outcome.status().spelling());
      xml.writeAttribute("message", legal(headline(outcome)));
      xml.writeCharacters(legal(outcome.log()));
      xml.writeEndElement();
    }
    xml.writeEndElement();
    xml.writeCharacters("\n");
  }

  private static String headline(Outcome outcome) {
    return outcome.diagnostics().stream()
        .filter(each -> each.severity().equals("error"))
        .map(Diagnostic::message)
        .findFirst()
        .orElse(outcome.status().spelling());
  }

  private static String legal(String text) {
    return NOT_XML.matcher(text).replaceAll("?");
  }
}
