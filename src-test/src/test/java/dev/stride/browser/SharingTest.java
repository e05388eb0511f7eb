package dev.stride.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.http.RunningService;
import dev.stride.testing.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SharingTest extends PlaygroundFixture {
  /** Made by the first release. It must open in all later ones, so it is never changed. */
  private static final String VERSION_1 =
      "v1.eJyFj0FugzAQRa9ijYSUSISQVN2gJuqmy56gdDE1AxkFDLJNQ4uQeozucoteIBfqETrQiG0W9kjz35O_ezjV9ghJD2whgfVaFfbyczmT-j1_f6Umb42Oxks95ougSxTfbZdqtR-n6lOjVIBqp9CyP0SYZayCLpSjJnLK327kes6rtpQcw9GZc0u-tWbErqshNRCCwYqk8JEaH1WllA-hQefIyVKjqQ1rLPmTHirsVuzJoufauN12H2pHQtd5DslLD-gh2fzLos7_XWSaljC8CthMpsBQkCHLWux3mfnHE-oDCFKiKVosxkLXLp4rqlv_LNp9HMeDGEwnyTOWd0NwfsI3wx-ZW3o2";

  /** The same holds for this one. */
  private static final String VERSION_2 =
      "v2.eJxNkEFqwzAQRa8yDARccAtJdy4Fr3KJOAtFGqdDnJGQXDvB-Cy5RS-Qi3XkpNDV6H_e1x9pwtHHE1YTcsQKHbUsBINnB7UpXmBqBCBSv1iNzI08EX7fQH0o8lhdntzqCp9gnIOHW8L6L_0wljyWKOZMWtaP_q3rVAeTEqVcb0mlb1usdns9hJ69pCzmEgemURnrz8HEzKXeHPWe102J9ssnku232JxQqj5kgKwXlx934jwxcKBOt__fOVDk9qrO8gEfcIz3n_uNcJ5_AVYQWts";

  @Test
  void aLinkOfVersion2OpensWhole() {
    visit("/#" + VERSION_2);
    browser.awaitText("#parting", "the first runs dce and the second verify");
    assertThat(browser.find("#second-module").getDomProperty("value")).isEqualTo("; größe");
    show("control-flow");
    assertThat(browser.find("#view-control-flow [aria-label=Function]").getDomProperty("value"))
        .isEqualTo("@b");
  }

  @Test
  void aLinkOfVersion1OpensWhole() {
    visit("/#" + VERSION_1);
    assertThat(input()).startsWith("// größe 😀\nfunc.func @f(").endsWith("return %c : i32\n}\n");
    assertThat(browser.texts("#file-name")).containsExactly("kept.mlir");
    assertThat(pipeline()).isEqualTo("canonicalize<max-iterations=2>,cse");
    assertThat(browser.texts(".step:nth-child(2).off .name")).containsExactly("dce");
    assertThat(browser.texts(".stage[aria-pressed=true] b")).containsExactly("cse");
    assertThat(editorTexts("diff").get(1)).containsOnlyOnce("\"arith.addi\"");
    assertThat(copyWith("#curl"))
        .contains("language=mlir&timeoutMs=5000&ignoreOptnone&generic&verifyEach");
  }

  @Test
  void aNewLinkCarriesTheStateAndAReloadKeepsLaterEdits() throws IOException {
    String ir = "; größe\n" + RunningService.SMALL;
    open("a.ll", ir, "mem2reg,dce");
    browser.click("[data-key=on-1]");
    show("ir");
    visit(copyWith("#share").substring(address("").length()));
    assertThat(input()).isEqualTo(ir);
    assertThat(browser.texts(".step.off .name")).containsExactly("dce");
    assertThat(editorTexts("ir").get(0)).contains("ret i32 %x");
    setPipeline("verify");
    assertThat(browser.driver.getCurrentUrl()).isEqualTo(address("/"));
    String draft =
        "const { decode } = await import('./assets/share/link.js'); return decode(sessionStorage['stride.draft']).then(({ work }) => work.passes, () => '')";
    Browser.await(() -> assertThat(browser.run(draft)).isEqualTo("verify"));
    browser.driver.navigate().refresh();
    awaitView();
    assertThat(pipeline()).isEqualTo("verify");
  }

  @Test
  void aLinkThatCannotBeOpenedSaysWhy() {
    visit("/#" + VERSION_1.substring(0, VERSION_1.length() - 8));
    browser.awaitText("#notice", "cut short");
    browser.driver.get(address("/#v99.abc"));
    browser.awaitText("#notice", "newer release");
    String wrong =
        (String)
            browser.run(
                "return (await import('./assets/share/link.js')).encode({ work: { ir: 1 } })");
    browser.driver.get(address("/#" + wrong));
    browser.awaitText("#notice", "damaged");
  }

  @Test
  void theCommandGivesTheResultAndRunsNothingOfTheInput() throws Exception {
    Programs.require("curl");
    for (String comment :
        List.of(
            "; $(touch ran) `touch ran` 'größe'\n@s = constant [8 x i8] c\"\nIR_END\n\"\n",
            "; \u0003\u001b[201~\t\n")) {
      String name = "it's $(touch ran) " + comment.length() + ".ll";
      open(name, comment + RunningService.SMALL, "mem2reg");
      String command = copyWith("#curl");
      assertThat(command).doesNotContain("\u001b", "\t");
      Process shell =
          new ProcessBuilder("sh", "-c", command)
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .start();
      String printed = new String(shell.getInputStream().readAllBytes(), UTF_8);
      show("ir");
      assertThat(printed).contains("ret i32 %x").isEqualTo(editorTexts("ir").get(0));
      assertThat(folder.resolve("ran")).doesNotExist();
    }
  }

  @Test
  void theResultIsDownloaded() {
    browser.command(
        "Browser.setDownloadBehavior",
        Map.of("behavior", "allow", "downloadPath", folder.toString()));
    show("ir");
    browser.click("#download");
    Path saved = folder.resolve("clipped-sums.opt.ll");
    Browser.await(() -> assertThat(saved).content(UTF_8).isEqualTo(editorTexts("ir").get(0)));
  }
}
