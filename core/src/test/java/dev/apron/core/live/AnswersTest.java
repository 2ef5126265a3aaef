package dev.apron.core.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.Position;
import dev.apron.core.processing.Desk;
import dev.apron.core.processors.Samples;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class AnswersTest {
    private final Answers answers = new Answers(List.of());
    private int sequence;
    private Instant latest;

    @Test
    void anOverdueAnswerNamesTheHouseAsItsRecipientGotIt() throws Exception {
        Desk desk = Desk.with("air postprocessors: [{id: own, type: replace, field: houses.number, find: AC, with: ZZ,"
                + " owner: desk, until: 2999-01-01}]");
        String list = Samples.MASTER + Samples.HOUSE_1;
        add(desk.send("acme", list, "FRAFMXA"));
        add(desk.send("air", "FMA\nACK/OK\n" + list, "FRAFF10"));
        add(desk.send("acme", list, "FRAFMXA"));
        LocalBoard board = new LocalBoard(Clock.systemUTC());

        board.write(writes -> answers.flush(writes, latest.plusSeconds(1)));

        assertThat(Picture.overdue(board)).extracting(Unanswered::house).containsExactly("ZZ1001");
    }

    private void add(MessageRecord message) {
        latest = message.arrival().at();
        answers.add(Event.of(new Position(1, ++sequence), message), Kind.of(message), message);
    }
}
