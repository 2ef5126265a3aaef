package dev.apron.core.processing;

import dev.apron.core.journal.Delivery;
import dev.apron.core.journal.DeliveryState;
import dev.apron.core.journal.MessageRecord;

/** What a shadow hub stores in place of a live one's records: the same decisions, with nothing owed or charged. */
final class Shadow {
    private Shadow() {}

    static MessageRecord of(MessageRecord live) {
        return new MessageRecord(
                live.arrival(),
                live.from(),
                live.state(),
                live.revision(),
                live.size(),
                true,
                live.addressing(),
                live.summary(),
                live.links(),
                live.deliveries().stream().map(Shadow::withheld).toList(),
                live.content());
    }

    private static Delivery withheld(Delivery live) {
        if (!live.state().isOpen()) {
            return live;
        }
        String reason = live.state() == DeliveryState.WAITING
                ? Delivery.SHADOWED
                : Delivery.SHADOWED + " A live hub would park it: " + live.reason();
        return live.with(DeliveryState.FILTERED, reason);
    }
}
