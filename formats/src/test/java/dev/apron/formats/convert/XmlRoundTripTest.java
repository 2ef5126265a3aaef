package dev.apron.formats.convert;

import static dev.apron.formats.xml.XmlSamples.converted;
import static dev.apron.formats.xml.XmlSamples.read;
import static org.assertj.core.api.Assertions.assertThat;

import dev.apron.formats.Content;
import dev.apron.formats.Message;
import dev.apron.formats.Messages;
import dev.apron.formats.Writing;
import dev.apron.formats.imp.Imp;
import dev.apron.formats.model.ChargeDeclaration;
import dev.apron.formats.model.Examples;
import dev.apron.formats.model.House;
import dev.apron.formats.model.HouseList;
import dev.apron.formats.model.Unknown;
import dev.apron.formats.model.Values;
import dev.apron.formats.xml.Dispatch;
import dev.apron.formats.xml.XmlSamples;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Cargo-IMP to Cargo-XML and back, as text, for seeded messages. */
class XmlRoundTripTest {
    private static final int SEEDS = 120;

    private static Arguments trip(String imp, String xml, Function<Examples, Content> example, String... documented) {
        return Arguments.of(imp, xml, example, Set.of(documented));
    }

    /** The lists in docs/formats.md. */
    static Stream<Arguments> trips() {
        return Stream.of(
                trip(
                        "FWB/17",
                        "XFWB",
                        Examples::waybill,
                        "agent.role",
                        "commission",
                        "salesIncentive",
                        "rateLines.goods.serviceCode",
                        "rateLines.goods.consolidation",
                        "rateLines.goods.description"),
                trip("FHL/5", "XFZB", Examples::houseList),
                trip(
                        "FHL/5",
                        "XFHL",
                        XmlRoundTripTest::withoutCustomsValue,
                        "houses.shipper",
                        "houses.consignee",
                        "houses.charges"),
                trip("FSU/15", "XFSU", Examples::statusReport),
                trip("FFM/8", "XFFM", Examples::manifest));
    }

    /** With one, XFHL is refused. */
    private static Content withoutCustomsValue(Examples examples) {
        HouseList list = examples.houseList();
        return list.with(
                HouseList::houses,
                list.houses().stream()
                        .map(house -> house.charges() == null
                                ? house
                                : house.with(
                                        House::charges, house.charges().with(ChargeDeclaration::customsValue, null)))
                        .toList());
    }

    @ParameterizedTest(name = "{0} by way of {1}")
    @MethodSource("trips")
    void everyValueComesBackButThoseOnTheListAndTheyAreReported(
            String imp, String xml, Function<Examples, Content> example, Set<String> documented) {
        Set<String> everLost = new TreeSet<>();
        for (int seed = 0; seed < SEEDS; seed++) {
            Content content = example.apply(new Examples(seed));
            String text = ((Writing.Written) Imp.write(content, imp.substring(0, 3), imp.substring(4))).text();
            String why = "seed " + seed + "\n" + text;
            Conversion.Converted there = converted(read(text), xml);
            Content back = back(there, imp, why);

            for (String path : Values.lost(content, back)) {
                String plain = path.replaceAll("\\[\\d+]", "");
                everLost.add(documented.stream()
                        .filter(plain::startsWith)
                        .findFirst()
                        .orElse(plain + " in " + why));
                assertThat(there.losses()).as(path + " in " + why).anyMatch(loss -> path.startsWith(loss.path()));
            }
            for (String path : Values.lost(back, content)) {
                assertThat(there.losses())
                        .as("made up: " + path + " in " + why)
                        .anyMatch(loss -> path.startsWith(loss.path()));
            }
            // The mark of a goods line may change, but never its text.
            assertThat(Values.of(back).values()).as(why).containsAll(goodsTexts(content));
        }
        assertThat(everLost).isEqualTo(documented);
    }

    @ParameterizedTest(name = "{0} and {1}")
    @MethodSource("trips")
    void aWriterKnowsWhatAReaderWillGet(String imp, String xml, Function<Examples, Content> example) {
        Dispatch dispatch = new Dispatch("1", Instant.parse("2027-01-04T08:00:00Z"), List.of("A"), List.of("B"));
        for (int seed = 0; seed < SEEDS; seed++) {
            for (String target : List.of(imp, xml)) {
                Conversion.Converted written = (Conversion.Converted)
                        Converter.write(example.apply(new Examples(seed)), Target.parse(target), dispatch);

                assertThat(written.readings()).hasSameSizeAs(written.messages());
                for (int i = 0; i < written.messages().size(); i++) {
                    Message read = Messages.read(written.messages().get(i)).get(0);
                    assertThat(written.readings().get(i).summary()).isEqualTo(read.summary());
                    assertThat(written.readings().get(i).content()).isEqualTo(read.content());
                }
            }
        }
    }

    private static Content back(Conversion.Converted there, String imp, String why) {
        List<Content> parts = new ArrayList<>();
        for (byte[] bytes : there.messages()) {
            Message document = Messages.read(bytes).get(0);
            Message again =
                    Messages.read(converted(document, imp).messages().get(0)).get(0);
            assertThat(document.findings()).as(why).isEmpty();
            assertThat(Unknown.in(document.content())).as(why).isEmpty();
            assertThat(again.findings()).as(why).isEmpty();
            parts.add(again.content());
        }
        return parts.get(0) instanceof HouseList list
                ? list.with(
                        HouseList::houses,
                        parts.stream()
                                .flatMap(part -> ((HouseList) part).houses().stream())
                                .toList())
                : parts.get(0);
    }

    private static List<String> goodsTexts(Content content) {
        return Values.of(content).entrySet().stream()
                .filter(value -> value.getKey().matches(".*goods.*\\.(description|consolidation)"))
                .map(Map.Entry::getValue)
                .toList();
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("trips")
    void aDocumentIsWrittenAgainWithTheSameContent(String imp, String xml, Function<Examples, Content> example) {
        for (int seed = 0; seed < SEEDS / 4; seed++) {
            Dispatch dispatch = new Dispatch("1", XmlSamples.NOW, List.of("FRAFF10"), List.of("REUAIR08XAA"));
            var first = (Conversion.Converted)
                    Converter.write(example.apply(new Examples(seed)), Target.parse(xml), dispatch);
            Message document = Messages.read(first.messages().get(0)).get(0);
            Conversion.Converted second = converted(document, xml);

            assertThat(second.losses()).as("seed " + seed).isEmpty();
            assertThat(Messages.read(second.messages().get(0)).get(0).content())
                    .as("seed " + seed)
                    .isEqualTo(document.content());
        }
    }
}
