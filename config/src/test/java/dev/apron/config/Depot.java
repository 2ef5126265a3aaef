package dev.apron.config;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.apron.config.model.Model;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A small configuration with every kind of setting. */
@Doc("A depot.")
public record Depot(Site site, @Doc("By id.") Map<String, Customer> customers, List<Rule> rules) {
    public static final Model<Depot> MODEL = Model.of(Depot.class, List.of(Web.class, Folder.class), Depot::problems);

    public record Site(
            @Doc("How long | to keep.") @Default("730d") Duration retention,
            @Default("fast") Mode mode) {}

    public enum Mode {
        FAST,
        VERY_SAFE
    }

    public record Customer(
            @Nullable String name,
            List<String> codes,
            @Default("false") boolean vip,
            @Default("3") int tries,
            @Nullable BigDecimal price,
            List<Tier> tiers,
            Map<String, Door> doors) {
        public Customer {
            if (tries < 0) {
                throw new IllegalArgumentException("tries is negative; write 0 or more");
            }
        }
    }

    public record Tier(int from, BigDecimal price) {}

    public record Door(
            @Inline Transport transport, @Nullable String fallback) {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
    public interface Transport {}

    @Doc("Posts.")
    @JsonTypeName("web")
    public record Web(
            URI url,
            @Nullable SecretRef token,
            @Default("30s") Duration timeout) implements Transport {}

    @JsonTypeName("folder")
    public record Folder(String path) implements Transport {}

    public record Rule(
            String id, @Nullable String to, @Nullable String note) {}

    public static Depot read(String yaml) throws InvalidConfiguration {
        return MODEL.read("depot.yaml", yaml);
    }

    private List<Problem> problems() {
        List<Problem> problems = new ArrayList<>();
        Map<String, String> owners = new HashMap<>();
        customers.forEach((id, customer) -> customer.codes().forEach(code -> {
            String owner = owners.putIfAbsent(code, id);
            if (owner != null) {
                problems.add(Problem.at(code + " belongs to " + owner, "customers", id, "codes"));
            }
        }));
        rules.stream()
                .filter(rule -> rule.to() != null && !customers.containsKey(rule.to()))
                .forEach(rule -> problems.add(Problem.at("no customer " + rule.to(), "rules", rule.id(), "to")));
        return problems;
    }
}
