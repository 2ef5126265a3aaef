package dev.apron.app.api.http;

import dev.apron.app.api.Access;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Role;
import dev.apron.app.view.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Describes the API from its operations, so that the description cannot fall behind. */
final class OpenApi {
    private static final Pattern PARAMETER = Pattern.compile("\\{(\\w+)}");

    private OpenApi() {}

    static Operation operation(List<Operation> others) {
        List<Operation> all = new ArrayList<>(others);
        Operation own =
                Operation.get("/api/v1/openapi.json", Access.PARTNER, "This description.", call -> describe(all));
        all.add(own);
        return own;
    }

    private static ObjectNode describe(List<Operation> operations) {
        ObjectNode api = Json.MAPPER.createObjectNode().put("openapi", "3.1.0");
        api.putObject("info").put("title", "Apron").put("version", "1");
        api.putArray("security").addObject().putArray("token");
        api.putObject("components")
                .putObject("securitySchemes")
                .putObject("token")
                .put("type", "http")
                .put("scheme", "bearer");
        ObjectNode paths = api.putObject("paths");
        describePosting(paths.putObject(Posting.PATH).putObject("post"));
        for (Operation operation : operations) {
            describe(
                    operation,
                    paths.withObjectProperty(operation.path())
                            .putObject(operation.method().toLowerCase(Locale.ROOT)));
        }
        return api;
    }

    private static void describe(Operation operation, ObjectNode into) {
        into.put("summary", operation.summary()).put("x-shows-payloads", operation.payloads());
        into.putPOJO("x-roles", operation.access().roles());
        if (operation.access() == Access.OPEN) {
            into.putArray("security");
        }
        ArrayNode parameters = into.putArray("parameters");
        PARAMETER
                .matcher(operation.path())
                .results()
                .forEach(name -> parameter(parameters, name.group(1), "path").put("required", true));
        operation
                .queries()
                .forEach((name, meaning) -> parameter(parameters, name, "query").put("description", meaning));
        ObjectNode responses = into.putObject("responses");
        responses.putObject("200").put("description", "Done.");
        responses
                .putObject("default")
                .put("description", "An error.")
                .putObject("content")
                .putObject("application/problem+json");
    }

    private static void describePosting(ObjectNode into) {
        into.put("summary", "Submits a message, or a batch, as the token's partner.")
                .putPOJO("x-roles", List.of(Role.PARTNER));
        ArrayNode parameters = into.putArray("parameters");
        parameter(parameters, "to", "query")
                .put("description", "A recipient's address, in place of the envelope's. May repeat.");
        parameter(parameters, "Idempotency-Key", "header")
                .put("description", "Makes sending again harmless, for seven days.");
        into.putObject("requestBody").put("required", true).putObject("content").putObject("*/*");
        ObjectNode responses = into.putObject("responses");
        new TreeMap<>(Map.of(
                        "202", "On disk. The body lists each message's id and state.",
                        "400", "The body is empty.",
                        "401", "The token is missing or not known.",
                        "409", "The key was used for another message.",
                        "413", "The body is over 8 MiB.",
                        "422", "All were rejected, and archived. The body has the findings.",
                        "429", "Over the partner's rate limit. Send it again after Retry-After.",
                        "503", "It may or may not be stored. Send it again after Retry-After."))
                .forEach((status, meaning) -> responses.putObject(status).put("description", meaning));
    }

    private static ObjectNode parameter(ArrayNode parameters, String name, String place) {
        ObjectNode parameter = parameters.addObject().put("name", name).put("in", place);
        parameter.putObject("schema").put("type", "string");
        return parameter;
    }
}
