package dev.apron.core.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.Position;
import dev.apron.core.processing.Desk;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ViewersTest {
    private static final String OF_ACME = "020-12345675FRAJFK/T2K120\r\n";
    private static final String OF_BOLT = "020-76543213MUCSIN/T2K120\r\n";
    private static final String STATUS =
            "FSU/14\r\n" + OF_ACME + "RCS/04MAR0930/FRA/T2K120\r\n" + OF_BOLT + "RCS/04MAR0930/MUC/T2K120\r\n";

    @Test
    void aForwardersReportsShowOnlyItsOwnShipmentsOfASharedStatus() throws Exception {
        Desk desk = Desk.with();
        desk.send("acme", "FWB/16\r\n" + OF_ACME);
        desk.send("bolt", "FWB/16\r\n" + OF_BOLT);

        List<Row> rows = rows(desk.send("air", STATUS));

        assertThat(column(rows, Table.STATUS_EVENTS, "viewers")).hasSize(2).containsOnly(List.of("air"));
        assertThat(column(rows, Table.MESSAGES, "viewers")).containsExactly(List.of("air"));
        assertThat(column(rows, Table.MESSAGES, "origin")).containsExactly("FRA");
        for (Table own : List.of(Table.COPIES, Table.COPY_MILESTONES)) {
            assertThat(column(rows, own, "to_partner")).containsExactly("acme", "bolt");
            assertThat(column(rows, own, "origin")).containsExactly("FRA", "MUC");
        }
        assertThat(column(rows, Table.COPY_MILESTONES, "awb"))
                .map(Object::toString)
                .containsExactly("020-12345675", "020-76543213");
    }

    @Test
    void aRecipientOfTheWholeStatusSeesAllOfIt() throws Exception {
        List<Row> rows = rows(Desk.with().send("air", STATUS, "JFKGH01"));

        assertThat(column(rows, Table.STATUS_EVENTS, "viewers")).hasSize(2).containsOnly(List.of("air", "handler"));
        assertThat(rows).extracting(Row::table).doesNotContain(Table.COPIES, Table.COPY_MILESTONES);
    }

    private static List<Row> rows(MessageRecord message) {
        List<Row> rows = new ArrayList<>();
        Rows.addMessage(new Position(1, 3), message, 0, rows);
        return rows;
    }

    private static List<Object> column(List<Row> rows, Table table, String name) {
        int at = table.columns().stream().map(Column::name).toList().indexOf(name);
        return rows.stream()
                .filter(row -> row.table() == table)
                .map(row -> row.values()[at])
                .toList();
    }
}
