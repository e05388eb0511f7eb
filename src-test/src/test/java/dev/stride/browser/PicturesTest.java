package dev.stride.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.http.RunningService;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class PicturesTest extends PlaygroundFixture {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";

  /** How many boxes are drawn around the node with a title. */
  private Object boxesAround(String title) {
    return browser.run(
        """
        const node = [...document.querySelectorAll(".node .title")].find((each) => each.textContent === arguments[0]);
        const { left, right, top, bottom } = node.parentNode.getBoundingClientRect();
        return [...document.querySelectorAll(".box")].filter((box) => {
          const around = box.getBoundingClientRect();
          return around.left < left && right < around.right && around.top < top && bottom < around.bottom;
        }).map((box) => box.textContent);
        """,
        title);
  }

  @Test
  void loopsRegionsAndSubregionsAreNestedBoxes() {
    assertThat(boxesAround("%if.then"))
        .isEqualTo(
            List.of(
                "static control part",
                "loop %for.cond",
                "loop %for.cond1",
                "non-affine subregion"));
    assertThat(boxesAround("%for.end")).isEqualTo(List.of("static control part", "loop %for.cond"));
    assertThat(boxesAround("%entry")).isEqualTo(List.of());
    assertThat(browser.texts(".edge.back")).hasSize(2);
  }

  @Test
  void structuredLoopsAreBoxesToo() {
    chooseExample("Dependences in structured loops");
    browser.awaitText(
        "#view-dependences .box", "loop %i: parallel", "loop %j: carries 1 dependence");
    show("control-flow");
    assertThat(browser.texts("#view-control-flow .box"))
        .containsExactlyInAnyOrder(
            "static control part", "loop %i", "loop %j", "non-affine subregion");
  }

  @Test
  void aRegeneratedRegionHasItsCheckAndBothVersions() {
    chooseExample("Optimising a matrix product");
    show("control-flow");
    assertThat(boxesAround("%polly.split_new_and_old")).isEqualTo(List.of("run-time check"));
    assertThat(boxesAround("%polly.check")).isEqualTo(List.of("run-time check"));
    assertThat(boxesAround("%polly.exiting")).isEqualTo(List.of("new code"));
    assertThat(boxesAround("%for.end16")).isEqualTo(List.of("original code", "loop %for.cond"));
    assertThat(boxesAround("%polly.merge_new_and_old")).isEqualTo(List.of());
  }

  @Test
  void eachRegeneratedRegionOfMlirHasItsBoxes() throws IOException {
    String ir =
        """
        func.func private @g()
        func.func @f(%A: memref<64xi32>, %B: memref<64xi32>) {
          COPY
          func.call @g() : () -> ()
          COPY
          return
        }
        """;
    String copy =
        """
        affine.for %i = 0 to 64 {
          %v = affine.load %A[%i] : memref<64xi32>
          affine.store %v, %B[%i] : memref<64xi32>
        }
        """;
    String boxes = "#view-control-flow .box:not(.loop)";
    open("checked.mlir", ir.replace("COPY", copy), "polly-codegen<process-unprofitable>");
    assertThat(browser.texts(boxes + ".check")).hasSize(2);
    assertThat(browser.texts(boxes + ".generated")).containsExactly("new code", "new code");
    assertThat(browser.texts(boxes + ".original")).hasSize(2);
    assertThat(boxesAround("scf.if #0")).isEqualTo(List.of("new code"));
    assertThat(boxesAround("scf.if #1")).isEqualTo(List.of("original code"));
    open("plain.mlir", ir.replace("COPY", copy.replace("%B", "%A")), pipeline());
    assertThat(browser.texts(boxes)).hasSize(2).containsOnly("new code, which needs no check");
  }

  @Test
  void theEdgesOfASwitchNameTheirCases() throws IOException {
    String llvm =
        """
        define void @f(i32 %x) {
          switch i32 %x, label %a [ i32 1, label %b  i32 -2, label %b  i32 3, label %a ]
        a:
          ret void
        b:
          ret void
        }
        """;
    open("a.ll", llvm, "");
    assertThat(browser.texts(".edge")).containsExactly("default, 3", "1, -2");
    String mlir =
        """
        func.func @f(%x: i32, %k: index) {
          %pair:2 = scf.index_switch %k -> i32, i32
          case 5 { scf.yield %x, %x : i32, i32 }
          default { scf.yield %x, %x : i32, i32 }
          cf.switch %pair#1 : i32, [default: ^other, 7: ^seven]
        ^other:
          return
        ^seven:
          return
        }
        """;
    open("a.mlir", mlir, "");
    assertThat(browser.texts(".edge:has(text)"))
        .containsExactlyInAnyOrder("default", "5", "default", "7");
    browser.awaitText(".node title", "%pair:2 = scf.index_switch %k", "%pair#1", "7: ^seven");
    assertThat(browser.texts(".node .title")).contains("^other", "^seven");
  }

  @Test
  void dependencesPointTheWayThatTimeRuns() {
    chooseExample("Dependences of a stencil");
    assertThat(browser.texts("#view-dependences .edge"))
        .containsExactlyInAnyOrder("flow [1 -1]", "flow [1 0]", "flow [0 0]");
    String script =
        """
        const { asEdge } = await import("./assets/graph/direction.js");
        const edge = asEdge({ source: 0, target: 1, kind: "flow", vector: arguments[0].split(" "), withinIteration: arguments[1] });
        return `${edge.from} ${edge.isTwoWay ? "<->" : "->"} ${edge.to} ${edge.label}`;
        """;
    assertThat(browser.run(script, "0 > <=", false)).isEqualTo("1 -> 0 anti [0 < >=]");
    assertThat(browser.run(script, "<= -1", false)).isEqualTo("0 <-> 1 flow [<= -1]");
    assertThat(browser.run(script, ">=", true)).isEqualTo("0 <-> 1 flow [>=]");
    assertThat(browser.run(script, "< *", false)).isEqualTo("0 -> 1 flow [< *]");
  }

  @Test
  void hoveringShowsEvolutionAndSubscriptsInThePostedNames() {
    chooseExample("Dependences in structured loops");
    hoverOver("%j - 1");
    browser.awaitText(
        ".monaco-hover", "%j = {1,+,1}<%j>", "[1, 31]", "%A[{0,+,1}<%i>][{0,+,1}<%j>]");
    assertThat(browser.texts(".monaco-hover")).noneMatch(text -> text.contains("guessed"));
    chooseExample("Subscripts from flat addresses");
    hoverOver("store i32");
    browser.awaitText(
        ".monaco-hover",
        "%flat[{0,+,1}<%for.cond>][{0,+,1}<%for.cond1>]",
        "as if in an array of [?][32]",
        "the shape is guessed");
  }

  @Test
  void everyExampleOpensOnSomethingToSee() {
    List<String> titles = browser.texts("#examples option:not([hidden])");
    assertThat(titles).isNotEmpty();
    for (String title : titles) {
      chooseExample(title);
      assertThat(browser.texts(".view:not([hidden]) .message")).as(title).containsExactly("");
      browser.find(".view:not([hidden]) :is(.view-line, .node)");
    }
  }

  @Test
  void markupInTheIrStaysText() throws IOException {
    String ir =
        """
        define void @"X"(ptr %"p ``` ![a](b) X") {
        entry:
          %"slot X" = alloca i32
          br label %"loop &lt; X\\22]; a -> b"
        "loop &lt; X\\22]; a -> b":
          %"i X" = phi i64 [ 0, %entry ], [ %next, %"loop &lt; X\\22]; a -> b" ]
          %at = getelementptr i8, ptr %"p ``` ![a](b) X", i64 %"i X"
          store i8 0, ptr %at
          %next = add i64 %"i X", 1
          %more = icmp ult i64 %next, 8
          br i1 %more, label %"loop &lt; X\\22]; a -> b", label %end
        end:
          ret void
        }
        """;
    open("a.ll", ir.replace("X", MARKUP), "mem2reg,print<loops>");
    browser.awaitText("#diagnostics", MARKUP);
    for (String view : List.of("ir", "diff", "output", "control-flow", "dependences", "check")) {
      show(view);
      browser.awaitText("#view-" + view + " .body", "<img");
    }
    hoverOver("%at =");
    browser.awaitText(".monaco-hover", "``` ![a](b) " + MARKUP);
    setPipeline(MARKUP);
    browser.awaitText("#diagnostics .error", MARKUP);
    assertThat(browser.texts("img:not([src$='logo.svg'])")).isEmpty();
  }

  @Test
  void thePolicyStopsAScriptThatIsPutIntoThePage() {
    browser.run(
        "document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }))");
    assertThat(browser.run("return window.ran")).isNull();
    assertThat(browser.errors()).singleElement().asString().contains("Content Security Policy");
  }

  @Test
  void aLargeModuleIsShownInPartsAndALargeGraphIsRefused() throws IOException {
    StringBuilder ir = new StringBuilder("define void @long(ptr %p, i1 %c) {\n  br label %b0\n");
    for (int block = 0; block < 400; block++) {
      ir.append("b%d:\n  store i32 0, ptr %%p\n  br label %%b%d\n".formatted(block, block + 1));
    }
    ir.append("b400:\n  br i1 %c, label %b0, label %end\nend:\n  ret void\n}\n");
    for (int copy = 0; ir.length() < 2 << 20; copy++) {
      ir.append(RunningService.SMALL.replace("@f", "@f" + copy));
    }
    open("large.ll", ir.toString(), "mem2reg");
    browser.awaitText("#view-control-flow .message", "too large to draw", "403 blocks");
    show("dependences");
    browser.awaitText(
        "#view-dependences .box", "loop %b0 (in part): carries at least 1 dependence");
    show("diff");
    assertThat(editorTexts("diff"))
        .hasSize(2)
        .allMatch(text -> text.startsWith("define i32 @f0(") && text.length() < 200);
    assertThat(browser.texts("#diagnostics li")).hasSize(201);
  }
}
