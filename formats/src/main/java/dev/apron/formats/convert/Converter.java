package dev.apron.formats.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.formats.Content;
import dev.apron.formats.Loss;
import dev.apron.formats.Message;
import dev.apron.formats.Messages;
import dev.apron.formats.Reading;
import dev.apron.formats.Writing;
import dev.apron.formats.imp.Imp;
import dev.apron.formats.model.Answer;
import dev.apron.formats.model.Dates;
import dev.apron.formats.model.Differences;
import dev.apron.formats.model.Unknown;
import dev.apron.formats.onerecord.OneRecord;
import dev.apron.formats.xml.CargoXml;
import dev.apron.formats.xml.Dispatch;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** Converts between versions and families. It reads no clock, so equal arguments give equal bytes. Thread-safe. */
public final class Converter {
    private Converter() {}

    /** Converts a message that was received at the given time, keeping its senders and recipients. */
    public static Conversion convert(Message message, Target target, Instant at) {
        return convert(message, target, Dispatch.of(message, at));
    }

    public static Conversion convert(Message message, Target target, Dispatch dispatch) {
        return convert(message, contentFor(message, target), target, dispatch);
    }

    /** Converts a message whose content has been edited since it was read. */
    public static Conversion convert(Message message, Content edited, Target target, Dispatch dispatch) {
        String obstacle = Obstacles.in(message, target);
        if (obstacle != null) {
            return new Conversion.Refused(obstacle);
        }
        List<Loss> assumed = target.isMetBy(message.summary()) ? List.of() : Wrapped.assumptions(message);
        return write(edited, target, dispatch.continuing(message), new ArrayList<>(assumed));
    }

    /**
     * The message's content, with wrapped lines joined for another format. Of a ONE Record document that holds several
     * kinds, the one that the target takes.
     */
    public static Content contentFor(Message message, Target target) {
        Content rejoined = target.isMetBy(message.summary()) ? null : Wrapped.rejoined(message);
        if (rejoined != null) {
            return rejoined;
        }
        MessageType type = MessageType.named(target.type());
        return type != null && !type.holds(message.content()) && Target.ONE_RECORD.isMetBy(message.summary())
                ? OneRecord.read(message.body().text(), 1, type.content()).content()
                : message.content();
    }

    /** Whether something that was not understood may be a shipment, or security, customs or dangerous-goods data. */
    public static boolean isVital(Unknown unknown) {
        return Obstacles.isVital(unknown);
    }

    /** Writes content that was built, such as the hub's own answer. */
    public static Conversion write(Content content, Target target, Dispatch dispatch) {
        return write(content, target, dispatch, new ArrayList<>());
    }

    private static Conversion write(Content content, Target target, Dispatch dispatch, List<Loss> losses) {
        Content portable = CargoXml.portable(content, target.type(), losses);
        String obstacle = Obstacles.in(portable, target);
        if (obstacle != null) {
            return new Conversion.Refused(obstacle);
        }
        List<byte[]> messages = new ArrayList<>();
        List<Reading> readings = new ArrayList<>();
        for (Writing writing : writings(portable, target, dispatch, losses)) {
            if (!(writing instanceof Writing.Written written)) {
                return new Conversion.Refused(((Writing.Refused) writing).reason());
            }
            byte[] bytes = written.text().getBytes(UTF_8);
            if (bytes.length > Messages.MAX_BYTES) {
                return new Conversion.Refused(
                        "As " + target + " the message would pass 8 MiB; send it in smaller pieces.");
            }
            messages.add(bytes);
            if (written.reading() != null) {
                readings.add(written.reading());
            }
            losses.addAll(written.losses());
        }
        return new Conversion.Converted(
                List.copyOf(messages),
                List.copyOf(losses),
                readings.size() == messages.size() ? List.copyOf(readings) : List.of());
    }

    private static List<Writing> writings(Content content, Target target, Dispatch dispatch, List<Loss> losses) {
        LocalDate today = LocalDate.ofInstant(dispatch.at(), ZoneOffset.UTC);
        return switch (target.family()) {
            case ONE_RECORD -> List.of(OneRecord.write(content, today));
            case XML -> {
                Content dated = Dates.completed(content, today);
                losses.addAll(Differences.between(content, dated));
                yield CargoXml.write(dated, target.type(), dispatch);
            }
            case IMP -> {
                Target fitting = content instanceof Answer answer ? answering(answer, target) : target;
                yield List.of(
                        Imp.write(ForCargoImp.prepared(content, dispatch, losses), fitting.type(), fitting.version()));
            }
        };
    }

    /** Whichever of the two was asked for, a rejection must not come out as an acknowledgement. */
    private static Target answering(Answer answer, Target asked) {
        String type = answer.accepted() ? "FMA" : "FNA";
        return type.equals(asked.type()) ? asked : new Target(type, null);
    }
}
