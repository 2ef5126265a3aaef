package dev.apron.core.sql;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The places of those whose query runs or waits. Each holds a thread of the API, which has other work too. Neither the
 * staff, given as null, nor the partners can take them all. Thread-safe.
 */
final class Places {
    private static final int ALL = 10;
    private static final int OF_A_SIDE = 7;
    private static final int OF_A_PARTNER = 3;

    private final Map<String, Integer> byPartner = new HashMap<>();
    private int ofPartners;
    private int ofStaff;

    synchronized void take(@Nullable String partner) throws IOException {
        if (partner != null && byPartner.getOrDefault(partner, 0) == OF_A_PARTNER) {
            throw new IOException(OF_A_PARTNER + " of your reports are running or waiting");
        }
        if (ofPartners + ofStaff == ALL || (partner == null ? ofStaff : ofPartners) == OF_A_SIDE) {
            throw new IOException("too many queries are running or waiting");
        }
        count(partner, 1);
    }

    synchronized void leave(@Nullable String partner) {
        count(partner, -1);
    }

    private void count(@Nullable String partner, int more) {
        if (partner == null) {
            ofStaff += more;
        } else {
            ofPartners += more;
            byPartner.merge(partner, more, (had, added) -> had + added == 0 ? null : had + added);
        }
    }
}
