package dev.apron.config.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.apron.config.Default;
import dev.apron.config.Doc;
import dev.apron.config.Inline;
import dev.apron.config.InvalidConfiguration;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Derives shapes from Java types. A type that cannot be a setting is a programming error, and fails at once. */
public final class Shapes {
    public static final Shape.Scalar TEXT =
            new Shape.Scalar("text", "", Shape.Scalar.Kind.STRING, List.of(), text -> text, Object::toString);

    private final Collection<Class<?>> plugins;
    private final Map<Class<?>, Shape> known = new HashMap<>();

    Shapes(Collection<Class<?>> plugins) {
        this.plugins = plugins;
    }

    /** A class's name as words: {@code RateLimit} is "rate limit". */
    public static String title(Class<?> type) {
        return type.getSimpleName().replaceAll("(?<=[a-z])(?=[A-Z])", " ").toLowerCase(Locale.ROOT);
    }

    public static String doc(AnnotatedElement element) {
        Doc doc = element.getAnnotation(Doc.class);
        return doc == null ? "" : doc.value();
    }

    Shape of(Type type) {
        if (type instanceof ParameterizedType generic) {
            Type raw = generic.getRawType();
            Type[] arguments = generic.getActualTypeArguments();
            if (raw == List.class || raw == Set.class) {
                return new Shape.Sequence(of(arguments[0]), raw == Set.class);
            }
            if (raw == Map.class && of(arguments[0]) instanceof Shape.Scalar key) {
                return new Shape.Mapping(key, of(arguments[1]));
            }
        } else if (type instanceof Class<?> plain) {
            Shape shape = known.containsKey(plain) ? known.get(plain) : Scalars.of(plain);
            if (shape != null) {
                known.put(plain, shape);
                return shape;
            }
            if (plain.isRecord()) {
                return group(plain);
            }
            JsonTypeInfo info = plain.getAnnotation(JsonTypeInfo.class);
            if (info != null) {
                return choice(plain, info.property());
            }
        }
        throw new IllegalArgumentException(type.getTypeName() + " cannot be a setting");
    }

    private Shape choice(Class<?> base, String property) {
        SortedMap<String, Group> options = new TreeMap<>();
        Shape choice = new Shape.Choice(base, property, Collections.unmodifiableSortedMap(options));
        known.put(base, choice);
        List<Class<?>> candidates = new ArrayList<>(plugins);
        if (base.isSealed()) {
            candidates.addAll(Arrays.asList(base.getPermittedSubclasses()));
        }
        for (Class<?> candidate : candidates) {
            JsonTypeName name = candidate.getAnnotation(JsonTypeName.class);
            if (name != null && base.isAssignableFrom(candidate)) {
                Group rival = options.put(name.value(), (Group) of(candidate));
                if (rival != null && rival.type() != candidate) {
                    throw new IllegalArgumentException(candidate.getName() + " and "
                            + rival.type().getName() + " are both named " + name.value() + "; remove one plug-in");
                }
            }
        }
        return choice;
    }

    private Group group(Class<?> type) {
        RecordComponent[] components = type.getRecordComponents();
        Class<?>[] parameters =
                Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
        var constructor = (Constructor<?>) Reflection.call(() -> type.getDeclaredConstructor(parameters));
        constructor.setAccessible(true);
        Group group = new Group(type, constructor);
        known.put(type, group);
        group.define(Arrays.stream(components).map(this::setting).toList());
        return group;
    }

    private Setting setting(RecordComponent component) {
        Method accessor = component.getAccessor();
        accessor.setAccessible(true);
        JsonProperty renamed = accessor.getAnnotation(JsonProperty.class);
        Shape shape = of(component.getGenericType());
        boolean nullable = component.getAnnotatedType().isAnnotationPresent(Nullable.class);
        Default declared = component.getAnnotation(Default.class);
        Object fallback = declared != null ? declared(component, shape, declared) : nullable ? null : empty(shape);
        return new Setting(
                renamed == null ? component.getName() : renamed.value(),
                doc(component),
                shape,
                component.isAnnotationPresent(Inline.class),
                fallback == null && !nullable,
                fallback,
                accessor);
    }

    private static Object declared(RecordComponent component, Shape shape, Default declared) {
        String name = "@Default of " + component.getDeclaringRecord().getName() + "." + component.getName();
        // Text such as "*" or "{id}.msg" means itself, though YAML would read more into it.
        if (shape instanceof Shape.Scalar scalar && !declared.value().matches("[\"'].*")) {
            return scalar.parse().apply(declared.value());
        }
        try {
            return Binder.bind(shape, Document.parse(name, declared.value()), null, Binder.Lists.REPLACE);
        } catch (InvalidConfiguration e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    /** The value that has nothing in it, if the shape allows one. */
    static @Nullable Object empty(Shape shape) {
        if (shape instanceof Shape.Sequence sequence) {
            return sequence.distinct() ? Set.of() : List.of();
        }
        if (shape instanceof Shape.Mapping) {
            return Map.of();
        }
        if (shape instanceof Group group && group.settings().stream().noneMatch(Setting::required)) {
            try {
                return group.create(
                        group.settings().stream().map(Setting::fallback).toArray());
            } catch (IllegalArgumentException needsOneOfItsSettings) {
                return null;
            }
        }
        return null;
    }
}
