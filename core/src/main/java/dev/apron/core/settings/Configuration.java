package dev.apron.core.settings;

import dev.apron.config.Doc;
import dev.apron.config.Problem;
import dev.apron.config.model.Model;
import dev.apron.core.processors.Plugins;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** All that an operator decides. One value of it is one revision. */
@Doc("The configuration of an Apron hub.")
public record Configuration(
        @Doc("The hub itself.") HubSettings hub,

        @Doc("Everyone who sends or receives messages, by a stable id.")
        Map<String, Partner> partners,

        @Doc("Copies and redirections. They apply once each, in order.")
        List<Route> routes,

        @Doc("Price lists, by the id that partners refer to.")
        Map<String, Tariff> tariffs,

        @Doc("When operators are alerted, and how.") AlertSettings alerts,

        @Doc("The calendar of billing, and how long usage is kept.")
        BillingSettings billing) {

    /** Reads, checks and writes configurations, with the channels and processors of every plug-in. */
    public static Model<Configuration> model() {
        return Model.of(Configuration.class, Configuration::problems);
    }

    /** The same, with those of the jars in a folder too. */
    public static Model<Configuration> model(Path plugins) throws IOException {
        return Model.of(Configuration.class, Plugins.typesWith(plugins), Configuration::problems);
    }

    /** What is wrong with the whole, though each part is well formed. */
    public List<Problem> problems() {
        return Problems.of(this);
    }
}
