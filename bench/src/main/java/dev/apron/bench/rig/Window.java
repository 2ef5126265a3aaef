package dev.apron.bench.rig;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * What one candidate did in one turn.
 *
 * @param messages how many were both acknowledged and delivered
 * @param deliveries one for each recipient of each message
 * @param repeats deliveries beyond those
 * @param seconds from the first message sent until the last was delivered and the hub had caught up
 * @param drainSeconds the part of that time that came after the last acknowledgement
 * @param p50 milliseconds to the acknowledgement, as are {@code p80} and {@code p99}
 * @param cpuMicros the hub's processor time a message
 * @param rigMicros the same for the load and the receiver
 * @param otherCores how many processors were busy with anything else
 */
public record Window(
        String candidate,
        int messages,
        int deliveries,
        int repeats,
        double seconds,
        double drainSeconds,
        double p50,
        double p80,
        double p99,
        double cpuMicros,
        double rigMicros,
        long residentMebibytes,
        double otherCores) {

    @JsonProperty
    public double perSecond() {
        return messages / seconds;
    }
}
