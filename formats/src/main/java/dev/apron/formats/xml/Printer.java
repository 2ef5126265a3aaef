package dev.apron.formats.xml;

import java.util.List;

/** Turns elements into text. */
final class Printer {
    private static final String DATA_MODEL = "iata:datamodel:3";

    private final StringBuilder out;
    private final boolean document;

    private Printer(int capacity, boolean document) {
        this.out = new StringBuilder(capacity);
        this.document = document;
    }

    /** The root and its children are in the message's namespace, and all below them in that of the data model. */
    static String document(Element root, String namespace) {
        root.setAttribute("xmlns:rsm", namespace);
        root.setAttribute("xmlns:ram", DATA_MODEL);
        Printer printer = new Printer(8192, true);
        printer.out.append("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
        printer.print(root, 0);
        return printer.out.append('\n').toString();
    }

    /** One element on one line, without Cargo-XML's prefixes. */
    static String fragment(Element element) {
        Printer printer = new Printer(128, false);
        printer.print(element, 0);
        return printer.out.toString();
    }

    /** The text with a blank for each character that XML cannot carry. */
    static String legal(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (!isLegal(text.charAt(i))) {
                StringBuilder legal = new StringBuilder(text.length());
                text.codePoints().forEach(c -> legal.appendCodePoint(isLegal(c) ? c : ' '));
                return legal.toString();
            }
        }
        return text;
    }

    private static boolean isLegal(int c) {
        return (c >= ' ' && c < 0xD800)
                || c == '\n'
                || c == '\t'
                || c == '\r'
                || (c > 0xDFFF && c < 0xFFFE)
                || c > 0xFFFF;
    }

    private void print(Element element, int depth) {
        String prefix = !document || element.name.indexOf(':') >= 0 ? "" : depth <= 1 ? "rsm:" : "ram:";
        newLine(depth);
        out.append('<').append(prefix).append(element.name);
        List<String> attributes = element.attributes();
        for (int i = 0; i < attributes.size(); i += 2) {
            out.append(' ').append(attributes.get(i)).append("=\"");
            escape(attributes.get(i + 1), true);
            out.append('"');
        }
        out.append('>');
        escape(element.text(), false);
        boolean nested = false;
        for (Element child : element.children()) {
            if (child.isFilled()) {
                print(child, depth + 1);
                nested = true;
            }
        }
        if (nested) {
            newLine(depth);
        }
        out.append("</").append(prefix).append(element.name).append('>');
    }

    private void newLine(int depth) {
        if (document) {
            out.append('\n');
            for (int i = 0; i < depth; i++) {
                out.append("  ");
            }
        }
    }

    private void escape(String raw, boolean inAttribute) {
        String text = legal(raw);
        int plain = 0;
        for (int i = 0; i < text.length(); i++) {
            String escaped = switch (text.charAt(i)) {
                case '&' -> "&amp;";
                case '<' -> "&lt;";
                case '>' -> "&gt;";
                case '\r' -> "&#13;";
                case '"' -> inAttribute ? "&quot;" : null;
                default -> null;
            };
            if (escaped != null) {
                out.append(text, plain, i).append(escaped);
                plain = i + 1;
            }
        }
        out.append(plain == 0 ? text : text.substring(plain));
    }
}
