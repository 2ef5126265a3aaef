package dev.apron.config.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.apron.config.Durations;
import dev.apron.config.Words;
import dev.apron.config.model.Shape.Scalar;
import dev.apron.config.model.Shape.Scalar.Kind;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Currency;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The types that are written as one piece of text. */
final class Scalars {
    private static final int MOST_DIGITS = 40;

    private static final Map<Class<?>, Scalar> BUILT_IN = Map.ofEntries(
            Map.entry(String.class, Shapes.TEXT),
            Map.entry(Integer.class, simple("whole number", "25", Kind.INTEGER, t -> whole(t).intValueExact())),
            Map.entry(Long.class, simple("whole number", "25", Kind.INTEGER, t -> whole(t).longValueExact())),
            Map.entry(
                    Double.class,
                    simple("number", "0.05", Kind.NUMBER, t -> decimal(t).doubleValue())),
            Map.entry(BigDecimal.class, simple("number", "0.05", Kind.NUMBER, Scalars::decimal)),
            Map.entry(Boolean.class, new Scalar("flag", "", Kind.BOOLEAN, List.of(), Scalars::flag, Object::toString)),
            Map.entry(Instant.class, simple("time", "2027-03-01T00:00:00Z", Kind.STRING, Instant::parse)),
            Map.entry(LocalDate.class, simple("date", "2027-03-01", Kind.STRING, LocalDate::parse)),
            Map.entry(LocalTime.class, simple("time of day", "06:30", Kind.STRING, LocalTime::parse)),
            Map.entry(ZoneId.class, simple("time zone", "Europe/Berlin", Kind.STRING, ZoneId::of)),
            Map.entry(Currency.class, simple("currency", "EUR", Kind.STRING, Currency::getInstance)),
            Map.entry(Charset.class, simple("character set", "UTF-8", Kind.STRING, Charset::forName)),
            Map.entry(URI.class, new Scalar("URL", "", Kind.STRING, List.of(), Scalars::url, Object::toString)),
            Map.entry(
                    Duration.class,
                    new Scalar(
                            "duration",
                            "A whole number and a unit: `250ms`, `30s`, `5m`, `2h` or `7d`.",
                            Kind.STRING,
                            List.of(),
                            Durations::parse,
                            value -> Durations.format((Duration) value))));

    private Scalars() {}

    static @Nullable Scalar of(Class<?> type) {
        Scalar builtIn = BUILT_IN.get(MethodType.methodType(type).wrap().returnType());
        if (builtIn != null) {
            return builtIn;
        }
        Optional<Executable> creator = Stream.<Executable>concat(
                        Arrays.stream(type.getDeclaredMethods()), Arrays.stream(type.getDeclaredConstructors()))
                .filter(each -> each.isAnnotationPresent(JsonCreator.class))
                .filter(each -> Arrays.equals(each.getParameterTypes(), new Class<?>[] {String.class}))
                .findFirst();
        if (creator.isPresent()) {
            return custom(type, creator.get());
        }
        return type.isEnum() ? enumeration(type) : null;
    }

    private static Scalar simple(String name, String example, Kind kind, Function<String, Object> parse) {
        Function<String, Object> explained = text -> {
            try {
                return parse.apply(text);
            } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
                throw new IllegalArgumentException(
                        Words.quote(text) + " is not a valid " + name + "; write it like " + example, e);
            }
        };
        return new Scalar(
                name,
                kind == Kind.STRING ? "Like `" + example + "`." : "",
                kind,
                List.of(),
                explained,
                value -> value instanceof BigDecimal number ? number.toPlainString() : value.toString());
    }

    private static BigDecimal decimal(String text) {
        BigDecimal number = text.length() > MOST_DIGITS ? null : new BigDecimal(text);
        if (number == null
                || Math.abs((long) number.scale()) > MOST_DIGITS
                || number.toPlainString().length() > MOST_DIGITS) {
            throw new NumberFormatException();
        }
        return number;
    }

    /** Also 1000.0, as spreadsheets write it, but not 1.000, which may mean a thousand. */
    private static BigDecimal whole(String text) {
        if (text.matches("[-+]?\\d{1,3}\\.\\d{3}")) {
            throw new NumberFormatException();
        }
        return decimal(text);
    }

    private static Boolean flag(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw new IllegalArgumentException(Words.quote(text) + " is not a flag; write true or false");
        };
    }

    /** Never repeats the text, which may hold a password. */
    private static URI url(String text) {
        URI url;
        try {
            url = new URI(text);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(
                    "this is not a URL (" + e.getReason() + "); write it like https://host/path", e);
        }
        String authority = url.getRawAuthority();
        if (authority != null && authority.matches(".*:.*@.*")) {
            throw new IllegalArgumentException(
                    "a password cannot be written into a URL; take it out, and refer to a secret in its own setting");
        }
        return url;
    }

    private static Scalar custom(Class<?> type, Executable creator) {
        creator.setAccessible(true);
        return new Scalar(
                Shapes.title(type),
                Shapes.doc(type),
                Kind.STRING,
                List.of(),
                text -> Reflection.call(() -> creator instanceof Method factory
                        ? factory.invoke(null, text)
                        : ((Constructor<?>) creator).newInstance(text)),
                jsonValue(type).orElse(Object::toString));
    }

    private static Optional<Function<Object, String>> jsonValue(Class<?> type) {
        return Arrays.stream(type.getDeclaredMethods())
                .filter(method -> method.isAnnotationPresent(JsonValue.class))
                .findFirst()
                .map(method -> {
                    method.setAccessible(true);
                    return value -> Reflection.call(() -> method.invoke(value)).toString();
                });
    }

    private static Scalar enumeration(Class<?> type) {
        Function<Object, String> spell = jsonValue(type).orElse(value -> constantName((Enum<?>) value));
        Map<Object, String> names = new LinkedHashMap<>();
        for (Object constant : type.getEnumConstants()) {
            names.put(constant, spell.apply(constant));
        }
        List<String> options = List.copyOf(names.values());
        Function<String, Object> parse = text -> names.entrySet().stream()
                .filter(name -> name.getValue().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "unknown value " + Words.quote(text) + "; " + Words.suggest(text, options)))
                .getKey();
        return new Scalar(Shapes.title(type), "", Kind.STRING, options, parse, value -> names.getOrDefault(value, ""));
    }

    private static String constantName(Enum<?> constant) {
        var field = (Field) Reflection.call(() -> constant.getDeclaringClass().getField(constant.name()));
        JsonProperty renamed = field.getAnnotation(JsonProperty.class);
        return renamed != null
                ? renamed.value()
                : constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
