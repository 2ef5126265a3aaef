package dev.apron.core.replay.compare;

import dev.apron.config.Doc;
import dev.apron.config.InvalidConfiguration;
import dev.apron.config.model.Model;
import dev.apron.core.processors.Regex;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What may differ from a recording. */
public record Tolerances(
        @Doc("What is left out of the comparison.") List<Mask> masks,

        @Doc("Differences that have been looked at and may stay.")
        List<Accepted> accepted) {

    public static final Tolerances NONE = new Tolerances(List.of(), List.of());

    /** A part of messages that says nothing of the rules, such as a time. */
    public record Mask(
            @Doc("A field as a report names it, such as `envelope time`.") @Nullable
            String field,

            @Doc("Text to leave out on both sides.") @Nullable
            Regex pattern,

            @Doc("The recipients that it applies to. By default, all.")
            List<String> to,

            @Doc("The types that it applies to. By default, all.")
            List<String> type) {

        public Mask {
            if ((field == null) == (pattern == null)) {
                throw new IllegalArgumentException("a mask has either a field or a pattern; write one of them");
            }
            field = field == null
                    ? null
                    : field.strip().toLowerCase(Locale.ROOT).replaceAll("[-_.\\s]+", " ");
            type = type.stream().map(name -> name.toUpperCase(Locale.ROOT)).toList();
        }

        /** A field's mask also hides the fields inside it. */
        boolean hides(String name) {
            return field != null && (name.equalsIgnoreCase(field) || name.startsWith(field + " "));
        }

        boolean covers(String messageType, String recipient) {
            return (to.isEmpty() || to.contains(recipient))
                    && (type.isEmpty() || type.contains(messageType.toUpperCase(Locale.ROOT)));
        }
    }

    /** A difference that stays in the report, and fails nothing. */
    public record Accepted(
            @Doc("The cause as a report words it. `*` stands for any text.")
            String cause,

            @Doc("Why it may stay.") String reason) {

        public Accepted {
            if (reason.isBlank()) {
                throw new IllegalArgumentException("the reason is empty; say why this difference may stay");
            }
        }

        public boolean covers(String found) {
            String[] pieces = cause.strip().split("\\*", -1);
            int at = found.startsWith(pieces[0]) ? pieces[0].length() : -1;
            for (int i = 1; i < pieces.length && at >= 0; i++) {
                int start = i < pieces.length - 1 ? found.indexOf(pieces[i], at) : found.lastIndexOf(pieces[i]);
                at = start < at ? -1 : start + pieces[i].length();
            }
            return at == found.length();
        }
    }

    public static Tolerances read(Path file) throws IOException, InvalidConfiguration {
        return Model.of(Tolerances.class, List.of(), tolerances -> List.of()).read(file);
    }

    /** The same, with these fields masked everywhere. */
    public Tolerances masking(List<String> fields) {
        Stream<Mask> more = fields.stream().map(field -> new Mask(field, null, List.of(), List.of()));
        return new Tolerances(Stream.concat(masks.stream(), more).toList(), accepted);
    }
}
