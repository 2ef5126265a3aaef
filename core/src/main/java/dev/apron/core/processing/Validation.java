package dev.apron.core.processing;

import static java.util.Objects.requireNonNull;

import dev.apron.core.processors.Draft;
import dev.apron.core.routing.Leg;
import dev.apron.core.routing.Member;
import dev.apron.core.settings.Condition;
import dev.apron.core.settings.Configuration;
import dev.apron.core.settings.Enforcement;
import dev.apron.core.settings.MessageTypes;
import dev.apron.core.settings.Partner;
import dev.apron.formats.Ascii;
import dev.apron.formats.Content;
import dev.apron.formats.Finding;
import dev.apron.formats.Message;
import dev.apron.formats.Messages;
import dev.apron.formats.Summary;
import dev.apron.formats.validation.CodeLists;
import dev.apron.formats.validation.Rule;
import dev.apron.formats.validation.Validator;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds messages to the rules of their recipients. Without a rule, a finding in the text is only a warning. */
final class Validation {
    private final Validator validator;
    /** The rules that each partner has not turned off. */
    private final Map<String, Set<Rule>> watched = new HashMap<>();

    /** The strictest consequence that a recipient's rules draw, with the findings that have one. */
    record Ruling(Enforcement enforcement, List<Finding> findings) {
        static final Ruling CLEAN = new Ruling(Enforcement.OFF, List.of());
    }

    Validation(Configuration configuration) {
        validator = new Validator(CodeLists.builtIn()
                .with(configuration.hub().codeLists())
                .plus(configuration.hub().moreCodes()));
        configuration.partners().forEach((id, partner) -> {
            Set<Rule> rules = EnumSet.allOf(Rule.class);
            rules.removeIf(rule -> partner.rules().get(rule.name()) == Enforcement.OFF);
            watched.put(id, rules);
        });
    }

    /** Checks a message once for all its recipients. */
    Review review(Message message, List<Leg> legs) {
        return new Review(message, legs);
    }

    private Set<Rule> watchedBy(Member member) {
        return requireNonNull(watched.get(member.id()));
    }

    /** Whether it is a part of a longer message that cannot be read alone. */
    static boolean isFragment(Message message) {
        return message.content() instanceof Content.Text
                && message.findings().stream()
                        .anyMatch(finding -> finding.code().equals("MESSAGE_PART"));
    }

    /** Whether a finding in the text can stop a delivery to this partner. */
    static boolean judgesText(Member to) {
        Map<String, Enforcement> rules = to.settings().rules();
        return Stream.of(Rule.values())
                .map(rule -> rules.get(rule.name()))
                .anyMatch(enforcement -> enforcement == Enforcement.HOLD || enforcement == Enforcement.REJECT);
    }

    static Finding asError(Finding finding) {
        return Finding.error(finding.code(), finding.line(), finding.column(), finding.text());
    }

    /** What is wrong with a message as it was routed. */
    final class Review {
        private final Message routed;
        private final List<Leg> legs;
        private @Nullable List<Finding> warnings;

        private Review(Message routed, List<Leg> legs) {
            this.routed = routed;
            this.legs = legs;
        }

        /** Those beyond the reader's. */
        List<Finding> warnings() {
            if (warnings == null) {
                Set<Rule> rules = EnumSet.noneOf(Rule.class);
                for (Leg leg : legs) {
                    rules.addAll(watchedBy(leg.to()));
                }
                warnings = validator.check(routed, rules);
            }
            return warnings;
        }

        boolean has(Finding finding) {
            return warnings().contains(finding) || routed.findings().contains(finding);
        }

        /** Judges what the recipient would get, so that a fix-up can mend what a rule would stop. */
        Ruling ruling(Member to, Member from, List<Draft> copy) {
            Partner wishes = to.settings();
            if (wishes.rules().isEmpty()
                    && wishes.accepts().isEmpty()
                    && wishes.acceptsFrom().isEmpty()) {
                return Ruling.CLEAN;
            }
            Map<Enforcement, Set<Finding>> found = new EnumMap<>(Enforcement.class);
            BiConsumer<Enforcement, Finding> note =
                    (enforcement, finding) -> found.computeIfAbsent(enforcement, e -> new LinkedHashSet<>())
                            .add(finding);
            for (Draft draft : copy) {
                Message message = draft.message();
                for (Finding unwelcome : unwelcome(to, from, message)) {
                    note.accept(wishes.rules().getOrDefault(unwelcome.code(), Enforcement.REJECT), unwelcome);
                }
                for (Finding fault : faults(to, message)) {
                    Rule rule = Rule.of(fault);
                    Enforcement enforcement =
                            rule == null ? null : wishes.rules().get(rule.name());
                    if (enforcement == Enforcement.HOLD || enforcement == Enforcement.REJECT) {
                        note.accept(enforcement, fault);
                    }
                }
            }
            return Stream.of(Enforcement.REJECT, Enforcement.HOLD, Enforcement.WARN)
                    .filter(found::containsKey)
                    .findFirst()
                    .map(strictest -> new Ruling(
                            strictest,
                            requireNonNull(found.get(strictest)).stream()
                                    .limit(Messages.MAX_FINDINGS)
                                    .toList()))
                    .orElse(Ruling.CLEAN);
        }

        private List<Finding> faults(Member to, Message message) {
            // One part alone lacks segments that the others have.
            if (isFragment(message)) {
                return List.of();
            }
            List<Finding> checked = message.equals(routed) ? warnings() : validator.check(message, watchedBy(to));
            return Stream.concat(message.findings().stream(), checked.stream())
                    .map(this::inRouted)
                    .toList();
        }

        /** A line of a converted copy means nothing to the sender, so a fault is shown where it was sent, or nowhere. */
        private Finding inRouted(Finding fault) {
            if (fault.line() == 0 || has(fault)) {
                return fault;
            }
            List<Finding> alike = Stream.concat(routed.findings().stream(), warnings().stream())
                    .filter(own -> own.code().equals(fault.code()))
                    .toList();
            return alike.size() == 1 ? alike.get(0) : new Finding(fault.code(), fault.severity(), 0, 0, fault.text());
        }
    }

    private static List<Finding> unwelcome(Member to, Member from, Message message) {
        List<Finding> findings = new ArrayList<>(0);
        Partner wishes = to.settings();
        if (!wishes.acceptsFrom().isEmpty() && !wishes.acceptsFrom().contains(from.id())) {
            findings.add(Finding.warning(
                    Partner.SENDER_NOT_ACTIVATED,
                    0,
                    0,
                    to.id() + " has not activated " + from.id() + " as a sender; ask it to do so."));
        }
        Summary summary = message.summary();
        List<String> own = MessageTypes.namesOf(message).stream().limit(1).toList();
        if (!wishes.accepts().isEmpty() && !Condition.namesType(wishes.accepts(), own, summary.version())) {
            String type = Objects.toString(summary.type(), "free text")
                    + (summary.version() == null ? "" : "/" + summary.version());
            findings.add(Finding.warning(
                    Partner.TYPE_NOT_SUPPORTED,
                    0,
                    0,
                    to.id() + " does not take " + Ascii.quote(type) + "; send one of "
                            + String.join(", ", wishes.accepts()) + "."));
        }
        return findings;
    }
}
