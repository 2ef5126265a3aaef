package dev.apron.core.processing;

import static java.util.Objects.requireNonNull;

import dev.apron.core.journal.Delivery;
import dev.apron.core.journal.Delivery.Purpose;
import dev.apron.core.journal.DeliveryState;
import dev.apron.core.journal.Gist;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.MessageRecord.Change;
import dev.apron.core.processors.Chain;
import dev.apron.core.processors.Draft;
import dev.apron.core.processors.Outcome;
import dev.apron.core.processors.Processed;
import dev.apron.core.processors.Processor;
import dev.apron.core.processors.Situation;
import dev.apron.core.processors.Step;
import dev.apron.core.processors.Verdict;
import dev.apron.core.routing.Leg;
import dev.apron.core.routing.Origin;
import dev.apron.core.settings.Condition;
import dev.apron.core.settings.Enforcement;
import dev.apron.core.settings.PostStep;
import dev.apron.core.settings.Subject;
import dev.apron.formats.AwbNumber;
import dev.apron.formats.Finding;
import dev.apron.formats.Message;
import dev.apron.formats.convert.Target;
import dev.apron.formats.imp.grammar.Scope;
import dev.apron.formats.model.StatusReport;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes one recipient's copy: converted, post-processed, judged by its rules, and in its envelope. */
final class Copying {
    private final Run run;
    private final Origin origin;
    private final Subject subject;
    private final Leg leg;
    private final List<Change> changes = new ArrayList<>(0);

    /** Keeps the shipments in a status that are the recipient's own. */
    private record OwnShipments(Set<AwbNumber> awbs) implements Step, Processor {
        @Override
        public String id() {
            return "own-shipments";
        }

        @Override
        public Processor processor() {
            return this;
        }

        @Override
        public Scope scope() {
            return Scope.FIELDS;
        }

        @Override
        public Outcome apply(Draft draft, Situation situation) {
            if (!(draft.content() instanceof StatusReport report)) {
                return draft.held("it cannot be divided among its forwarders; send one status for each AWB.");
            }
            // Lines that were not understood could be about anyone's shipment.
            return draft.withContent(new StatusReport(
                    report.shipments().stream()
                            .filter(one -> one.awb() != null && awbs.contains(one.awb()))
                            .toList(),
                    List.of()));
        }
    }

    Copying(Run run, Origin origin, Subject subject, Leg leg) {
        this.run = run;
        this.origin = origin;
        this.subject = subject;
        this.leg = leg;
    }

    /** The message that this one answers may say how its sender wants the reply addressed. */
    Copy of(Validation.Review review, @Nullable MessageRecord answered) {
        if (origin.from().settings().test() && !leg.to().settings().test()) {
            return refused(List.of(Finding.error(
                    "TEST_TRAFFIC", 0, 0, "Test traffic does not reach a live partner; send it to a test partner.")));
        }
        // A converted copy is read again only if a rule or an envelope needs that.
        List<Draft> messages = new ArrayList<>(1);
        String filtered = null;
        for (Processed result : processed()) {
            changes.addAll(result.changes());
            String reason = Objects.toString(result.reason(), "");
            switch (result.verdict()) {
                case PASS -> messages.add(result.draft());
                case FILTER -> filtered = reason;
                case REFUSE -> {
                    return refused(List.of(Finding.error("CONVERSION_REFUSED", 0, 0, reason)));
                }
                case HOLD, AWAIT_PARTS -> {
                    return failed(reason);
                }
            }
        }
        if (messages.isEmpty()) {
            return stopped(DeliveryState.FILTERED, filtered, List.of());
        }
        Validation.Ruling ruling = review.ruling(leg.to(), origin.from(), messages);
        if (ruling.enforcement() == Enforcement.REJECT) {
            return refused(ruling.findings());
        }
        String parked = ruling.enforcement() == Enforcement.HOLD ? reason(ruling.findings()) : null;
        List<Delivery> deliveries = new ArrayList<>(messages.size());
        try {
            for (Draft message : messages) {
                add(message, Enveloping.of(run, origin, leg, message, answered, changes), parked, deliveries);
            }
        } catch (IllegalArgumentException e) {
            return failed("The envelope for " + leg.exit().id() + " cannot be made: " + e.getMessage());
        }
        List<Finding> noted = new ArrayList<>(ruling.findings());
        noted.removeIf(review::has);
        return new Copy(deliveries, changes, noted, null);
    }

    /** The message after the recipient's conversion and processors. */
    private List<Processed> processed() {
        Message message = subject.message();
        Target target = leg.to().formatFor(subject.types());
        boolean converts = target != null && !target.isMetBy(message.summary());
        List<PostStep> configured = leg.to().settings().postprocessors();
        if (Validation.isFragment(message) && (converts || Validation.judgesText(leg.to()))) {
            run.wantWhole();
        }
        if (!converts && configured.isEmpty() && leg.only().isEmpty()) {
            return List.of(new Processed(Draft.of(message), List.of(), Verdict.PASS, null));
        }
        List<Step> steps = new ArrayList<>(leg.only().isEmpty() ? List.of() : List.of(new OwnShipments(leg.only())));
        steps.addAll(configured);
        Draft draft = Draft.of(message).addressedTo(leg.addresses());
        String sender = Enveloping.participant(origin.returnAddresses());
        draft = sender == null ? draft : draft.sentBy(sender);
        return Chain.apply(
                steps,
                this::applies,
                converts ? draft.convertedTo(requireNonNull(target)) : draft,
                run.situation(origin.from().id(), leg.to().id()));
    }

    private boolean applies(Step step, Draft draft) {
        if (!(step instanceof PostStep configured)) {
            return true;
        }
        Condition when = configured.when();
        boolean applies = when == null
                || when.holds(leg.to()
                        .asReceived(
                                subject.about(draft.message()).towards(leg.to().id(), leg.addresses())));
        if (applies) {
            run.trace.postprocessor(leg.to().id(), step.id());
        }
        return applies;
    }

    private void add(Draft copy, List<byte[]> parts, @Nullable String parked, List<Delivery> deliveries) {
        Gist gist = copy.bytes() == subject.message().bytes()
                ? null
                : Gist.of(copy.reading(), subject.message(), run.arrival.at());
        for (byte[] part : parts) {
            deliveries.add(leg.delivery(
                    deliveries.isEmpty() ? Purpose.FORWARD : Purpose.CONTINUATION,
                    parked == null ? DeliveryState.WAITING : DeliveryState.PARKED,
                    parked,
                    Arrays.equals(part, subject.message().bytes()) ? null : part,
                    gist));
        }
    }

    private Copy refused(List<Finding> why) {
        return stopped(
                DeliveryState.REFUSED,
                reason(why),
                why.stream().map(Validation::asError).toList());
    }

    private Copy stopped(DeliveryState state, @Nullable String reason, List<Finding> findings) {
        return new Copy(List.of(leg.delivery(Purpose.FORWARD, state, reason, null)), changes, findings, null);
    }

    private Copy failed(String reason) {
        return new Copy(List.of(), changes, List.of(), reason);
    }

    private static String reason(List<Finding> findings) {
        Finding first = findings.get(0);
        return first.code() + ": " + first.text()
                + (findings.size() > 1 ? " There are " + (findings.size() - 1) + " more findings." : "");
    }
}
