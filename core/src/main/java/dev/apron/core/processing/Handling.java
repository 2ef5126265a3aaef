package dev.apron.core.processing;

import dev.apron.core.journal.Cargo;
import dev.apron.core.journal.Delivery;
import dev.apron.core.journal.DeliveryId;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.MessageState;
import dev.apron.core.journal.Stored;
import dev.apron.core.processors.Processed;
import dev.apron.core.routing.Faults;
import dev.apron.core.routing.Laps;
import dev.apron.core.routing.Leg;
import dev.apron.core.routing.Member;
import dev.apron.core.routing.Origin;
import dev.apron.core.routing.Plan;
import dev.apron.core.routing.Router;
import dev.apron.core.settings.Subject;
import dev.apron.formats.Finding;
import dev.apron.formats.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Decides the fate of one message that has been read and pre-processed. */
final class Handling {
    private final Run run;
    private final Processed processed;
    private final Message message;
    private final Origin origin;
    private final Subject subject;
    /** What the sender is told. */
    private final List<Finding> complaints = new ArrayList<>(0);

    Handling(Run run, Member via, Processed processed) {
        this.run = run;
        this.processed = processed;
        this.message = processed.draft().message();
        this.origin = run.origin(via, processed.draft());
        this.subject = run.subject(origin, message);
    }

    MessageRecord decide(Filing filing) {
        filing.findings.addAll(message.findings());
        filing.changes.addAll(processed.changes());
        MessageState state = state(filing);
        filing.findings.addAll(complaints);
        if (state == MessageState.REJECTED || state == MessageState.ROUTED) {
            answer(filing, state);
        }
        if (run.trace.wantsRemarks()) {
            filing.cargo = Cargo.of(message.content(), run.arrival.at());
        }
        return filing.record(
                message, origin.from().id(), origin.from().settings().test(), state);
    }

    /** Where that fails the verdict stands, and the sender can still read it in the record. */
    private void answer(Filing filing, MessageState state) {
        List<Delivery> answers;
        try {
            answers = OwnAnswer.to(run, origin, subject, complaints, state == MessageState.ROUTED);
        } catch (IllegalArgumentException e) {
            filing.findings.add(unanswered(String.valueOf(e.getMessage())));
            return;
        }
        if (!answers.isEmpty() && message.summary().type() == null) {
            String lap = Laps.nextAnswer(origin, subject, loopLimit(), run);
            if (lap == null) {
                filing.findings.add(unanswered("it has had " + loopLimit()
                        + " answers to unreadable text within a day, and may be a machine that replies to them."));
                return;
            }
            filing.memos.add(lap);
        }
        filing.deliveries.addAll(answers);
    }

    private static Finding unanswered(String reason) {
        return Finding.warning("ANSWER_NOT_SENT", 0, 0, "The sender cannot be answered: " + reason);
    }

    private int loopLimit() {
        return run.revision.configuration().hub().loopLimit();
    }

    private MessageState state(Filing filing) {
        if (origin.refusal() != null) {
            complaints.add(origin.refusal());
            return MessageState.REJECTED;
        }
        filing.memos.addAll(processed.draft().notes().memos());
        filing.closes = processed.draft().notes().closes();
        String reason = Objects.toString(run.ruling.rejection(), Objects.toString(processed.reason(), ""));
        return switch (run.ruling.verdict(processed.verdict())) {
            case PASS -> route(filing);
            case FILTER -> stop(filing, MessageState.FILTERED, Finding.warning("FILTERED", 0, 0, reason));
            case AWAIT_PARTS -> stop(filing, MessageState.HELD, Finding.warning("AWAITING_PARTS", 0, 0, reason));
            case HOLD -> stop(filing, MessageState.HELD, held(reason));
            case REFUSE -> reject(Finding.error("REFUSED", 0, 0, reason));
        };
    }

    private MessageState route(Filing filing) {
        Router router = run.revision.router();
        Plan plan = router.plan(origin, subject, run, run.trace::route);
        Stored<MessageRecord> answered = plan.answers();
        filing.answers = answered == null ? null : answered.position();
        if (plan.mayCircle() && !plan.legs().isEmpty()) {
            String lap = Laps.next(origin, subject, loopLimit(), run);
            if (lap == null) {
                return stop(filing, MessageState.HELD, Faults.circling(loopLimit()));
            }
            filing.memos.add(lap);
        }
        if (!run.affords(message, plan.legs())) {
            return reject(tooMany());
        }
        Validation.Review review = run.revision.validation().review(message, plan.legs());
        if (run.trace.wantsRemarks()) {
            filing.findings.addAll(review.warnings());
        }
        List<Delivery> deliveries = new ArrayList<>(plan.legs().size());
        List<Finding> refusals = new ArrayList<>(0);
        for (Leg leg : plan.legs()) {
            Copy copy = new Copying(run, origin, subject, leg).of(review, answered == null ? null : answered.record());
            if (!run.keeps(copy)) {
                return reject(tooMany());
            }
            filing.changes.addAll(copy.changes());
            if (copy.failure() != null) {
                // A parked delivery could be released half processed, so the whole message waits.
                return stop(filing, MessageState.HELD, held(copy.failure()));
            }
            deliveries.addAll(copy.deliveries());
            (copy.isRefused() ? refusals : filing.findings).addAll(copy.findings());
        }
        // One place is kept for the hub's own answer.
        if (deliveries.size() >= DeliveryId.LIMIT) {
            return reject(tooMany());
        }
        complaints.addAll(plan.faults());
        complaints.addAll(refusals);
        // The record has each finding once, with the severity that stopped the message.
        filing.findings.removeIf(finding -> refusals.contains(Validation.asError(finding)));
        filing.deliveries.addAll(deliveries);
        filing.memos.addAll(router.memos(subject, deliveries));
        for (Delivery delivery : deliveries) {
            if (delivery.state().isOpen()) {
                return MessageState.ROUTED;
            }
        }
        return complaints.isEmpty() ? MessageState.FILTERED : MessageState.REJECTED;
    }

    private MessageState reject(Finding why) {
        complaints.add(why);
        return MessageState.REJECTED;
    }

    private static MessageState stop(Filing filing, MessageState state, Finding why) {
        filing.findings.add(why);
        return state;
    }

    private static Finding tooMany() {
        return Finding.error(
                "TOO_MANY_DELIVERIES",
                0,
                0,
                "This needs 10,000 deliveries or more, or over 32 MiB of copies; send less at once, or to fewer addresses.");
    }

    private static Finding held(String reason) {
        return Finding.error("HELD", 0, 0, reason);
    }
}
