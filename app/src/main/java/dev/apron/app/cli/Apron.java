package dev.apron.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.apron.app.cli.access.AuditCommand;
import dev.apron.app.cli.access.TokenCommand;
import dev.apron.app.cli.access.UserCommand;
import dev.apron.app.cli.archive.BackupCommand;
import dev.apron.app.cli.archive.RebuildCommand;
import dev.apron.app.cli.archive.ReportCommand;
import dev.apron.app.cli.archive.RestoreCommand;
import dev.apron.app.cli.archive.RetentionCommand;
import dev.apron.app.cli.archive.SqlCommand;
import dev.apron.app.cli.billing.BillingCommand;
import dev.apron.app.cli.billing.LedgerCommand;
import dev.apron.app.cli.config.ConfigCommand;
import dev.apron.app.cli.config.SecretCommand;
import dev.apron.app.cli.control.DeliveryCommand;
import dev.apron.app.cli.control.EndpointCommand;
import dev.apron.app.cli.control.HeldCommand;
import dev.apron.app.cli.control.JobCommand;
import dev.apron.app.cli.control.LogbookCommand;
import dev.apron.app.cli.control.ResendCommand;
import dev.apron.app.cli.hub.ClusterCommand;
import dev.apron.app.cli.hub.DemoCommand;
import dev.apron.app.cli.hub.InitCommand;
import dev.apron.app.cli.hub.ServeCommand;
import dev.apron.app.cli.messages.ConvertCommand;
import dev.apron.app.cli.messages.DryRunCommand;
import dev.apron.app.cli.messages.InspectCommand;
import dev.apron.app.cli.messages.SearchCommand;
import dev.apron.app.cli.messages.SendCommand;
import dev.apron.app.cli.messages.ShowCommand;
import dev.apron.app.cli.messages.TraceCommand;
import dev.apron.app.cli.monitoring.AlertsCommand;
import dev.apron.app.cli.monitoring.DoctorCommand;
import dev.apron.app.cli.monitoring.LiveCommand;
import dev.apron.app.cli.monitoring.StatusCommand;
import dev.apron.app.cli.replay.CutoverCommand;
import dev.apron.app.cli.replay.ExportCommand;
import dev.apron.app.cli.replay.ImportCommand;
import dev.apron.app.cli.replay.ReplayCommand;
import dev.apron.app.cli.terminal.Exit;
import dev.apron.app.cli.terminal.Failure;
import dev.apron.app.cli.terminal.Output;
import dev.apron.channels.Causes;
import dev.apron.config.InvalidConfiguration;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code apron} command. It exits with 0 when done, 1 for a negative answer, and 2 for wrong usage or a failure. */
@Command(
        name = "apron",
        description = "A message hub for air cargo.",
        version = "Apron 0.1.0",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT)
public final class Apron {
    /** In the order of the help page. */
    private static final List<Class<?>> COMMANDS = List.of(
            DemoCommand.class,
            InitCommand.class,
            ServeCommand.class,
            SendCommand.class,
            DryRunCommand.class,
            ConvertCommand.class,
            StatusCommand.class,
            InspectCommand.class,
            ConfigCommand.class,
            SecretCommand.class,
            UserCommand.class,
            TokenCommand.class,
            AuditCommand.class,
            LedgerCommand.class,
            BillingCommand.class,
            ClusterCommand.class,
            DoctorCommand.class,
            ExportCommand.class,
            ReplayCommand.class,
            ImportCommand.class,
            CutoverCommand.class,
            EndpointCommand.class,
            DeliveryCommand.class,
            HeldCommand.class,
            ResendCommand.Resend.class,
            ResendCommand.Reprocess.class,
            JobCommand.class,
            LogbookCommand.Actions.class,
            LogbookCommand.Throttles.class,
            LiveCommand.class,
            AlertsCommand.class,
            TraceCommand.class,
            SearchCommand.class,
            SqlCommand.class,
            ReportCommand.class,
            RebuildCommand.class,
            RetentionCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            // Keep one command a line.
            ShowCommand.class);

    private Apron() {}

    public static void main(String[] arguments) {
        System.exit(run(new PrintWriter(System.out, true, UTF_8), new PrintWriter(System.err, true, UTF_8), arguments));
    }

    public static int run(PrintWriter out, PrintWriter err, String... arguments) {
        CommandLine command = new CommandLine(new Apron());
        // Describing a command to picocli takes time, so only the one that is called is described.
        List<Class<?>> called = COMMANDS.stream()
                .filter(type -> arguments.length > 0
                        && type.getAnnotation(Command.class).name().equals(arguments[0]))
                .toList();
        (called.isEmpty() ? COMMANDS : called).forEach(command::addSubcommand);
        command.setOut(out).setErr(err).setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
        command.setParameterExceptionHandler((wrong, given) -> explain(wrong));
        command.setExecutionExceptionHandler((failure, failed, parsed) -> explain(failure, err));
        int exit = command.execute(arguments.length == 0 ? new String[] {"--help"} : arguments);
        out.flush();
        return exit;
    }

    private static int explain(ParameterException wrong) {
        CommandLine command = wrong.getCommandLine();
        String remedy = wrong instanceof UnmatchedArgumentException unknown
                        && !unknown.getSuggestions().isEmpty()
                ? "did you mean " + unknown.getSuggestions().get(0) + "?"
                : "see `" + command.getCommandSpec().qualifiedName() + " --help`.";
        command.getErr().println("apron: " + Output.plain(wrong.getMessage() + "; " + remedy));
        return Exit.FAILED;
    }

    private static int explain(Throwable failure, PrintWriter err) {
        if (failure instanceof UncheckedIOException unchecked) {
            return explain(requireNonNull(unchecked.getCause()), err);
        }
        String text;
        if (failure instanceof NoSuchFileException missing) {
            text = "there is no file " + missing.getFile() + "; check the path";
        } else if (failure instanceof AccessDeniedException denied) {
            text = denied.getFile() + " may not be used; check its permissions";
        } else if (failure instanceof FileSystemException) {
            text = Causes.of(failure) + "; check the path";
        } else if (failure instanceof Failure
                || failure instanceof IOException
                || failure instanceof InvalidConfiguration) {
            text = String.valueOf(failure.getMessage());
        } else {
            text = "Apron failed (" + failure + "); please report this";
        }
        text.lines().forEach(line -> err.println("apron: " + Output.plain(line)));
        return failure instanceof Failure own ? own.exit() : Exit.FAILED;
    }
}
