// What we use of the libraries that the build unpacks under assets/vendor.

declare module "*/viz.es.js" {
  export default class Viz {
    constructor(options: { worker: Worker });
    renderJSONObject(source: string, options: { format: "json0" }): Promise<any>;
  }
}

interface Window {
  require: {
    (modules: string[], loaded: (module: any) => void, failed: (error: unknown) => void): void;
    config(options: { paths: Record<string, string> }): void;
  };
  SwaggerUIBundle(options: Record<string, unknown>): void;
}
