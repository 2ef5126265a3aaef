package dev.apron.config.model;

import java.util.ArrayList;
import java.util.List;

/**
 * A record as it is written, with what it inlines taken in.
 *
 * @param settings those that have a key of their own
 * @param choices whose chosen record adds its keys to these
 */
public record Layout(List<Setting> settings, List<Shape.Choice> choices) {
    public static Layout of(Group group) {
        Layout keys = new Layout(new ArrayList<>(), new ArrayList<>());
        keys.add(group);
        return keys;
    }

    private void add(Group group) {
        for (Setting setting : group.settings()) {
            if (!setting.inline()) {
                settings.add(setting);
            } else if (setting.shape() instanceof Shape.Choice choice) {
                choices.add(choice);
            } else {
                add((Group) setting.shape());
            }
        }
    }
}
