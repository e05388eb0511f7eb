apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [deployment.yaml, service.yaml, scaling.yaml]
images:
  # Add newName with the place that you have pushed the image to.
  - name: stride
    newTag: 0.1.0
