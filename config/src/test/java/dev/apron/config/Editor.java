package dev.apron.config;

import dev.apron.config.model.Document;
import java.math.BigDecimal;
import java.util.Random;
import java.util.function.IntPredicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Makes random edits to depots, as a person would to the file. */
public final class Editor {
    private final Random random;

    public Editor(long seed) {
        this.random = new Random(seed);
    }

    public Depot depot() {
        return edit(Depot.MODEL.empty(), 60, key -> true);
    }

    public Depot edit(Depot depot) {
        return edit(depot, 1 + random.nextInt(4), key -> true);
    }

    /** Touches only the customers and rules whose number is allowed. */
    public Depot edit(Depot depot, int edits, IntPredicate allowed) {
        ObjectNode tree = Depot.MODEL.json(depot);
        for (int done = 0; done < edits; ) {
            int number = random.nextInt(8);
            if (allowed.test(number)) {
                if (random.nextBoolean()) {
                    customer(tree.withObjectProperty("customers"), "c" + number);
                } else {
                    rule(tree.withArrayProperty("rules"), "r" + number, allowed.test(-1));
                }
                done++;
            }
        }
        try {
            return Depot.MODEL.bind(new Document("random", tree, path -> 0));
        } catch (InvalidConfiguration e) {
            throw new AssertionError(e);
        }
    }

    private void customer(ObjectNode customers, String id) {
        ObjectNode customer = customers.withObjectProperty(id);
        String door = "d" + random.nextInt(2);
        switch (random.nextInt(11)) {
            case 0 -> customers.remove(id);
            case 1 -> customer.put("name", word());
            case 2 -> customer.remove("name");
            case 3 -> customer.put("tries", random.nextInt(5));
            case 4 -> customer.put("price", BigDecimal.valueOf(1 + 10L * random.nextInt(3), 2));
            case 5 -> toggle(customer.withArrayProperty("codes"), id + word());
            case 6 ->
                customer.withArrayProperty("tiers")
                        .addObject()
                        .put("from", random.nextInt(3))
                        .put("price", 1);
            case 7 ->
                customer.withObjectProperty("doors")
                        .putObject(door)
                        .put("type", "web")
                        .put("url", word());
            case 8 ->
                customer.withObjectProperty("doors")
                        .putObject(door)
                        .put("type", "folder")
                        .put("path", word());
            case 9 -> customer.withObjectProperty("doors").remove(door);
            default -> {
                if (customer.path("doors").path(door) instanceof ObjectNode existing) {
                    existing.put("fallback", word());
                }
            }
        }
    }

    private void rule(ArrayNode rules, String id, boolean mayMove) {
        int index = rules.valueStream()
                .map(rule -> rule.path("id").asString())
                .toList()
                .indexOf(id);
        if (index < 0) {
            rules.insertObject(random.nextInt(rules.size() + 1)).put("id", id);
            return;
        }
        switch (random.nextInt(mayMove ? 3 : 2)) {
            case 0 -> rules.remove(index);
            case 1 -> ((ObjectNode) rules.get(index)).put("note", word());
            default -> {
                JsonNode rule = rules.remove(index);
                rules.insert(random.nextInt(rules.size() + 1), rule);
            }
        }
    }

    private static void toggle(ArrayNode list, String item) {
        int index = list.valueStream().map(JsonNode::asString).toList().indexOf(item);
        if (index < 0) {
            list.add(item);
        } else {
            list.remove(index);
        }
    }

    private String word() {
        return "w" + random.nextInt(4);
    }
}
