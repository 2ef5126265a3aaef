package dev.apron.app.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import java.io.IOException;
import org.junit.jupiter.api.Test;

@Walks
class ShellTest {
    @Test
    void whileNoHubIsActiveItSaysSoAndThenGoesOnByItself(Walk walk) throws IOException {
        Page page = walk.as("night-shift", "operator", "/overview");
        assertThat(Walk.named(page, AriaRole.HEADING, "Overview")).isVisible();
        // What a standby answers. A real one would cost the walks a Cassandra node.
        page.addInitScript("""
                window.realFetch = fetch;
                window.fetch = async () => Response.json({detail: 'No hub is active.'}, {status: 503});
                """);
        page.reload();
        assertThat(page.getByText("No hub is active. This page keeps trying.")).isVisible();

        page.evaluate("() => { window.fetch = window.realFetch; }");

        assertThat(Walk.named(page, AriaRole.HEADING, "Overview")).isVisible();
    }

    @Test
    void aSharedLinkLeadsThroughTheSignInToItsPage(Walk walk) throws IOException {
        walk.as("night-shift", "operator", "/").close();
        Page page = walk.asStranger("/overview?from=colleague");

        page.getByLabel("Name").fill("night-shift");
        page.getByLabel("Password").fill(Walk.PASSWORD);
        page.keyboard().press("Enter");

        assertThat(Walk.named(page, AriaRole.HEADING, "Overview")).isVisible();
        assertThat(page).hasURL(walk.url("/overview?from=colleague"));

        Walk.button(page, "Sign out").click();

        assertThat(Walk.button(page, "Sign in")).isVisible();
    }
}
