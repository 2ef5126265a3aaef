package dev.apron.store.embedded.sql;

import dev.apron.core.sql.Answer;
import dev.apron.core.sql.Engine;
import dev.apron.core.sql.Query;
import dev.apron.core.sql.Table;
import dev.apron.store.embedded.parquet.ParquetFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Runs queries in DuckDB, on views of the files of a {@link ParquetWarehouse}. */
public final class DuckEngine implements Engine {
    private final ParquetWarehouse warehouse;

    public DuckEngine(ParquetWarehouse warehouse) {
        this.warehouse = warehouse;
    }

    /** Whether DuckDB has a build for this system. Does not load it. */
    public static boolean isBuiltFor(String system, String processor) {
        boolean intel = processor.equals("amd64") || processor.equals("x86_64");
        boolean arm = processor.equals("aarch64") || processor.equals("arm64");
        return (system.startsWith("Linux") && (intel || arm))
                || (system.startsWith("Mac") && arm)
                || (system.startsWith("Windows") && intel);
    }

    @Override
    public void run(Query query, Answer answer) throws IOException, InterruptedException {
        try (Folder.Use use = warehouse.folder().use()) {
            job(query, use).run(warehouse.duck(), answer);
        }
    }

    @Override
    public void runApart(Query query, Answer answer) throws IOException, InterruptedException {
        try (Folder.Use use = warehouse.folder().use()) {
            warehouse.apart().run(job(query, use), answer);
        }
    }

    private Job job(Query query, Folder.Use use) throws IOException, InterruptedException {
        List<String> views = new ArrayList<>();
        for (Map.Entry<String, Query.Hits> hits : query.hits().entrySet()) {
            List<Path> files = writeIds(hits.getValue(), use);
            views.add("CREATE TEMP VIEW " + hits.getKey() + " AS FROM " + Duck.reading(files.stream()));
        }
        List<Table> named =
                Arrays.stream(Table.values()).filter(query::mentions).toList();
        // SHOW TABLES names none.
        Set<Table> tables = Set.copyOf(named.isEmpty() ? List.of(Table.values()) : named);
        List<Part> parts = warehouse.parts(named.isEmpty() ? Set.of() : tables, query.period(), use);
        for (Table table : tables) {
            List<Part> own =
                    parts.stream().filter(part -> part.table() == table).toList();
            views.add("CREATE TEMP VIEW " + table + " AS " + view(table, own));
        }
        return new Job(query.sql(), views, query.patience());
    }

    /** In files of bounded size, since a search may find the whole archive. */
    private static List<Path> writeIds(Query.Hits hits, Folder.Use use) throws IOException, InterruptedException {
        List<Path> files = new ArrayList<>(List.of(use.create("hits")));
        ParquetFile[] file = {Duck.ids()};
        try {
            hits.each(id -> {
                if (file[0].rows() == 1 << 20) {
                    try {
                        file[0].writeTo(files.get(files.size() - 1));
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                    files.add(use.create("hits"));
                    file[0] = Duck.ids();
                }
                file[0].add(new Object[] {id});
            });
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
        file[0].writeTo(files.get(files.size() - 1));
        return files;
    }

    private String view(Table table, List<Part> parts) {
        String select = table.columns().stream()
                .map(column -> ParquetFile.reading(column) + " AS \"" + column.name() + '"')
                .collect(Collectors.joining(", ", "SELECT ", " FROM "));
        List<String> sources = new ArrayList<>();
        parts.stream().collect(Collectors.groupingBy(Part::changing)).forEach((changing, some) -> {
            String files = Duck.reading(some.stream().map(warehouse.folder()::pathOf));
            sources.add(select + (changing ? "(" + Duck.latest(files) + ")" : files));
        });
        return sources.isEmpty() ? select + nothing(table) : String.join(" UNION ALL ", sources);
    }

    private static String nothing(Table table) {
        return table.columns().stream()
                .map(column -> "CAST(NULL AS %s) AS \"%s\""
                        .formatted(
                                switch (column.type()) {
                                    case TIME, LOCAL_TIME -> "TIMESTAMP";
                                    case INTEGER -> "BIGINT";
                                    default -> "VARCHAR";
                                },
                                column.name()))
                .collect(Collectors.joining(", ", "(SELECT ", " WHERE false)"));
    }
}
