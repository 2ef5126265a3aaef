package dev.apron.app.console;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.apron.app.api.Access;
import dev.apron.app.api.Call;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Refusal;
import dev.apron.app.api.Reply;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/** The files of the console. They hold no data, so anyone may have them. */
public final class ConsoleFiles {
    private static final String ASSETS = "assets/";
    private static final String HTML = "text/html; charset=utf-8";
    private static final Pattern OWN = Pattern.compile("(?:[\\w-]+/)*[\\w-]+\\.(?:js|css|svg)");
    private static final Map<String, String> TYPES =
            Map.of("js", "text/javascript; charset=utf-8", "css", "text/css; charset=utf-8", "svg", "image/svg+xml");

    /** Of each library only what is used, so that no page can take up the directives that parse text as markup. */
    private static final Pattern VENDOR = Pattern.compile("vendor/(lit-html|uplot)/"
            + "((?:lit-html|directive|directive-helpers|async-directive|directives/(?:keyed|live|ref|repeat))\\.js"
            + "|dist/uPlot\\.(?:esm\\.js|min\\.css))");

    private ConsoleFiles() {}

    public static List<Operation> operations() {
        return List.of(
                Operation.get("/", Access.OPEN, "Leads to the console.", call -> {
                    call.answerWith("Location", "/console/");
                    return new Reply(302, HTML, new byte[0]);
                }),
                Operation.get("/console/*", Access.OPEN, "The console.", ConsoleFiles::serve));
    }

    /** Whether one of its operations answers at this path. */
    public static boolean serves(String path) {
        return path.equals("/") || path.equals("/console") || path.startsWith("/console/");
    }

    /** Where a web jar keeps its files, which is under its version. */
    static String webJar(String name) throws IOException {
        Properties pom = new Properties();
        pom.load(new ByteArrayInputStream(read("/META-INF/maven/org.webjars.npm/" + name + "/pom.properties")));
        return "/META-INF/resources/webjars/" + name + "/" + pom.getProperty("version") + "/";
    }

    /** Every address that is not a file's is a page's, which the console's own router tells apart. */
    private static Reply serve(Call call) throws IOException {
        String path = requireNonNullElse(call.path("*"), "");
        if (!path.startsWith(ASSETS)) {
            return reply(call, HTML, read("/console/index.html"));
        }
        String name = path.substring(ASSETS.length());
        Matcher vendor = VENDOR.matcher(name);
        if (!vendor.matches() && !OWN.matcher(name).matches()) {
            throw missing();
        }
        byte[] content = read(vendor.matches() ? webJar(vendor.group(1)) + vendor.group(2) : "/console/" + name);
        return reply(call, requireNonNull(TYPES.get(name.substring(name.lastIndexOf('.') + 1))), content);
    }

    /** A browser asks each time whether its copy is current, so an upgraded hub never runs with an old console. */
    private static Reply reply(Call call, String type, byte[] content) {
        CRC32 sum = new CRC32();
        sum.update(content);
        String tag = "\"" + Long.toHexString(sum.getValue()) + "\"";
        call.answerWith("ETag", tag);
        call.answerWith("Cache-Control", "no-cache");
        return tag.equals(call.header("If-None-Match"))
                ? new Reply(304, type, new byte[0])
                : new Reply(200, type, content);
    }

    private static byte[] read(String resource) throws IOException {
        try (InputStream in = ConsoleFiles.class.getResourceAsStream(resource)) {
            if (in == null) {
                throw missing();
            }
            return in.readAllBytes();
        }
    }

    private static Refusal missing() {
        return new Refusal(404, "The console has no such file; load the page again.");
    }
}
