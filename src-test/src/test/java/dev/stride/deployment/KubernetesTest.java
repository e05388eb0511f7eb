package dev.stride.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.http.RunningService;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The manifests as kubectl builds them, against a replica that has their environment. */
class KubernetesTest {
  @TempDir Path folder;

  @Test
  void selectorsFindThePodsAndNamedPortsExist() throws Exception {
    Map<String, JsonNode> specs = specsByKind();
    JsonNode pod = specs.get("Deployment").get("template");
    assertThat(
            List.of(
                specs.get("Deployment").at("/selector/matchLabels"),
                specs.get("PodDisruptionBudget").at("/selector/matchLabels"),
                specs.get("Service").get("selector")))
        .containsOnly(pod.at("/metadata/labels"));
    Map<String, String> ports = byName(pod.at("/spec/containers/0/ports"), "containerPort");
    assertThat(ports)
        .containsEntry(specs.get("Service").at("/ports/0/targetPort").asString(), "8080");
    assertThat(pod.at("/metadata/annotations").get("prometheus.io/port").asString())
        .isEqualTo(ports.get("management"))
        .isEqualTo(byName(pod.at("/spec/containers/0/env"), "value").get("MANAGEMENT_SERVER_PORT"));
  }

  @Test
  void theProbesAskThePortOfTheClientsAndFollowADrain() throws Exception {
    Map<String, JsonNode> specs = specsByKind();
    JsonNode pod = specs.get("Deployment").get("template");
    JsonNode container = pod.at("/spec/containers/0");
    assertThat(container.findValues("httpGet"))
        .hasSize(3)
        .map(probe -> probe.get("port"))
        .containsOnly(specs.get("Service").at("/ports/0/targetPort"));
    int management = Server.freePort();
    Map<String, String> environment = byName(container.get("env"), "value");
    environment.replace("MANAGEMENT_SERVER_PORT", "" + management);
    environment.replace("MANAGEMENT_SERVER_ADDRESS", "127.0.0.1");
    environment.replace("STRIDE_LIFECYCLE_DRAINDELAY", "10m");
    Server replica =
        Server.replica(
            folder, environment, "stride.lifecycle.warm-up=0", "stride.access.keys.ci=secret");
    try {
      replica.awaitStatus(pathOf(container, "startupProbe"), 200);
      replica.awaitStatus(pathOf(container, "readinessProbe"), 200);
      String metrics = pod.at("/metadata/annotations").get("prometheus.io/path").asString();
      assertThat(Server.send(management, metrics, null).body()).contains("stride_build_info");
      assertThat(Server.status(replica.port, metrics)).isEqualTo(404);

      replica.terminate();
      replica.awaitStatus(pathOf(container, "readinessProbe"), 503);
      assertThat(Server.status(replica.port, pathOf(container, "livenessProbe"))).isEqualTo(200);
      assertThat(
              Server.send(replica.port, "/v1/compile", RunningService.SMALL, "X-API-Key", "secret")
                  .statusCode())
          .isEqualTo(200);
    } finally {
      replica.kill();
    }
  }

  private static String pathOf(JsonNode container, String probe) {
    return container.get(probe).at("/httpGet/path").asString();
  }

  private static Map<String, String> byName(JsonNode list, String field) {
    Map<String, String> values = new HashMap<>();
    list.forEach(entry -> values.put(entry.get("name").asString(), entry.get(field).asString()));
    return values;
  }

  /** Building them needs no cluster. */
  private static Map<String, JsonNode> specsByKind() throws Exception {
    Map<String, JsonNode> specs = new HashMap<>();
    for (Object document :
        new Yaml().loadAll(Server.outputOf(Server.DEPLOY, "kubectl", "kustomize", "kubernetes"))) {
      JsonNode manifest = JsonMapper.shared().valueToTree(document);
      specs.put(manifest.get("kind").asString(), manifest.get("spec"));
    }
    return specs;
  }
}
