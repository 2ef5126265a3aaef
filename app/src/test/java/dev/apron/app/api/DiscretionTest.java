package dev.apron.app.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiscretionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Müller                                     | _
            "john smith" AND type:(FWB OR FHL) -roses* | _+AND+type:(FWB+OR+FHL)+-_
            020-12345675 received:[7d TO *] 0171555123 | 020-12345675+received:[7d+TO+*]+_
            ANDERSON OR (from:acme NOTTINGHAM)         | _+OR+(from:acme+_)
            shipper:smith from:"john smith             | _+from:_
            """)
    void aSearchKeepsItsFieldsAndLosesItsWords(String typed, String kept) {
        assertThat(Discretion.ofUri("/api/v1/search?q=" + URLEncoder.encode(typed, UTF_8) + "&limit=5"))
                .isEqualTo("/api/v1/search?q=" + kept + "&limit=5");
    }

    @Test
    void aQueryLosesItsStringsAndComments() {
        assertThat(
                        Discretion.ofQuery(
                                "SELECT \"it's\" /* Smith */ FROM t WHERE a IN ('O''Neil', $$Smith$$, '020-12345675') AND b > '2027-01-01' -- Smith"))
                .isEqualTo(
                        "SELECT \"it's\" '_' FROM t WHERE a IN ('_''_', '_', '020-12345675') AND b > '2027-01-01' '_'");
    }

    @Test
    void quotesDoNotHideWhichTablesWereRead() {
        assertThat(Discretion.tablesIn("SELECT E'\\'', shipper FROM Consignments --'"))
                .isEqualTo("consignments");
    }
}
