/**
 * @file A plugin for Swagger UI, with which "Try it out" starts from the contract's examples alone.
 * By itself it fills in every default and invents a value for every other field, but the service
 * refuses a field that stands both in the query and in the body.
 */

/** @typedef {Record<string, any>} Part a part of the contract */
/** @typedef {(...values: any[]) => unknown} Action */

const FORM = "multipart/form-data";

export const prefill = {
  statePlugins: {
    spec: {
      wrapActions: {
        updateJsonSpec: (/** @type {Action} */ update) => (/** @type {Part} */ contract) =>
          update(withBlankFields(contract)),
      },
    },
    oas3: {
      wrapActions: {
        setRequestContentType:
          (/** @type {Action} */ set, /** @type {any} */ system) =>
          (/** @type {{value: string, pathMethod: string[]}} */ choice) => {
            fillQuery(system, choice.pathMethod, choice.value);
            const wasForm = system.oas3Selectors.requestContentType(...choice.pathMethod) === FORM;
            set(choice);
            if (wasForm && choice.value !== FORM) {
              // The fields of a form would become the text of the next body.
              system.oas3Actions.setRequestBodyValue({ ...choice, value: undefined });
            }
          },
      },
    },
  },
  // Without the box "Send empty value", a blank field is left out.
  components: { ParameterIncludeEmpty: () => null },
};

/** @param {Part} original */
function withBlankFields(original) {
  const contract = JSON.parse(JSON.stringify(original));
  /** @param {Part} schema */
  const resolved = (schema) =>
    contract.components.schemas[schema.$ref?.split("/").at(-1)] ?? schema;
  for (const { post } of Object.values(contract.paths)) {
    for (const parameter of post?.parameters ?? []) {
      parameter.schema = withoutDefault(resolved(parameter.schema));
      parameter.description ??= parameter.schema.description ?? "";
    }
    const form = post?.requestBody.content[FORM];
    if (form) {
      const schema = resolved(form.schema);
      const fields = Object.entries(schema.properties).map(([name, field]) => [
        name,
        formField(resolved(field), form.example?.[name]),
      ]);
      form.schema = { ...schema, properties: Object.fromEntries(fields) };
    }
  }
  return contract;
}

/**
 * @param {Part} schema
 * @returns {Part} one that tells its default in words
 */
function withoutDefault({ default: value, ...schema }) {
  return value === undefined
    ? schema
    : { ...schema, description: `${schema.description ?? ""} The default is \`${value}\`.`.trim() };
}

/**
 * @param {Part} schema
 * @param {unknown} example
 */
function formField(schema, example = "") {
  const field = withoutDefault(schema);
  // With a media type it would ask for a file, which cannot be filled in.
  delete field.contentMediaType;
  return field.type === "array"
    ? {
        type: "string",
        description: "An array, written as JSON.",
        example: example && JSON.stringify(example),
      }
    : { ...field, example };
}

/**
 * A body that is the IR itself needs the other fields in the query, and its `x-query` has examples.
 * They leave with it, unless the user has changed them.
 * @param {any} system Swagger UI
 * @param {string[]} route a path and a method
 * @param {string} type of the body that is being chosen
 */
function fillQuery({ specSelectors, specActions, oas3Selectors }, route, type) {
  /** @param {string} each */
  const queryOf = (each) =>
    specSelectors
      .specJson()
      .getIn(["paths", ...route, "requestBody", "content", each, "x-query"])
      ?.toJS() ?? {};
  const before = queryOf(oas3Selectors.requestContentType(...route));
  const after = queryOf(type);
  const operation = specSelectors.specJsonWithResolvedSubtrees().getIn(["paths", ...route]);
  for (const parameter of operation.get("parameters") ?? []) {
    const name = parameter.get("name");
    const value = specSelectors.parameterWithMetaByIdentity(route, parameter).get("value");
    if (before[name] !== after[name] && (!value || value === before[name])) {
      specActions.changeParamByIdentity(route, parameter, after[name]);
    }
  }
}
