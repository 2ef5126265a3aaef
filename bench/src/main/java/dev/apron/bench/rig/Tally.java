package dev.apron.bench.rig;

import java.util.BitSet;
import java.util.function.IntConsumer;

/** Which waybills of the current window have arrived. Unlike a count, it lets no repeat hide a loss. Thread-safe. */
public final class Tally {
    private final Waybills waybills;
    private final BitSet arrived = new BitSet();
    private final BitSet copies = new BitSet();
    private int firstSerial;
    private int deliveries;
    private int damaged;
    private IntConsumer watcher = serial -> {};

    public Tally(Waybills waybills) {
        this.waybills = waybills;
    }

    /** Takes one delivered message, where there is only one recipient. */
    public void add(byte[] bytes, int from, int to) {
        add(0, bytes, from, to);
    }

    /** A message has arrived once all its recipients have it. */
    synchronized void add(int recipient, byte[] bytes, int from, int to) {
        Waybills.Arrival arrival = waybills.identify(recipient, bytes, from, to);
        if (arrival == null) {
            damaged++;
            return;
        }
        deliveries++;
        int number = Math.floorMod(arrival.serial() - firstSerial, Waybills.SERIALS);
        int first = number * Waybills.MOST_COPIES;
        copies.set(first + arrival.copy());
        if (copies.get(first, first + Waybills.MOST_COPIES).cardinality() == arrival.copies()) {
            arrived.set(number);
            watcher.accept(arrival.serial());
        }
    }

    /** Tells of each serial number that arrives from now on. */
    synchronized void watch(IntConsumer next) {
        watcher = next;
    }

    /** The serial number that the window's load must start with. */
    synchronized int firstSerial() {
        return firstSerial;
    }

    /** How many of the window's first {@code sent} waybills have not arrived. */
    public synchronized int missing(int sent) {
        return sent - arrived.get(0, sent).cardinality();
    }

    /** Of the window's first {@code sent} waybills, without repeats. */
    synchronized int deliveries(int sent) {
        return copies.get(0, sent * Waybills.MOST_COPIES).cardinality();
    }

    synchronized int damaged() {
        return damaged;
    }

    /** Starts the next window after {@code sent} waybills, and returns how many deliveries were repeats. */
    synchronized int closeWindow(int sent) {
        int repeats = deliveries - deliveries(sent);
        firstSerial = (firstSerial + sent) % Waybills.SERIALS;
        arrived.clear();
        copies.clear();
        deliveries = 0;
        return repeats;
    }
}
