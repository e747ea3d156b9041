// Judges documents and HTTP exchanges by protocol/openapi.json and protocol/schemas/.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import Ajv2020 from "ajv/dist/2020.js";
import addFormats from "ajv-formats";

const FOLDER = new URL("../../protocol/", import.meta.url);

const read = (path) => JSON.parse(readFileSync(new URL(path, FOLDER), "utf8"));
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

export const openApi = read("openapi.json");

/** By path from the OpenAPI file, such as `schemas/run.json`. */
export const schemas = Object.fromEntries(
  readdirSync(new URL("schemas/", FOLDER)).map((name) => [
    `schemas/${name}`,
    read(`schemas/${name}`),
  ]),
);

/** Follows a reference within the OpenAPI file. */
function resolved(part) {
  if (!part.$ref) return part;
  const [, , section, name] = part.$ref.split("/");
  return openApi.components[section][name] ?? assert.fail(`${part.$ref} leads nowhere`);
}

/** Each is named as `GET /api/v1/runs/{run}`. Among its `schemes`, undefined is no token. */
export const operations = Object.entries(openApi.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({
    ...operation,
    name: `${method.toUpperCase()} ${path}`,
    method: method.toUpperCase(),
    path,
    schemes: (operation.security ?? [{}]).map((choice) => Object.keys(choice)[0]),
    parameters: (operation.parameters ?? []).map(resolved),
    responses: mapValues(operation.responses, resolved),
  })),
);

/** The status of each problem code. */
export const problemStatuses = Object.fromEntries(
  schemas["schemas/problem.json"].oneOf.flatMap(({ properties }) =>
    properties.code.enum.map((code) => [code, properties.status.const]),
  ),
);

/** `side` is `client` or `server`. */
export const messageTypes = (side) =>
  schemas[`schemas/${side}-message.json`].oneOf.map(({ $ref }) => $ref.split("/").at(-1));

/**
 * A copy in which every value refuses keys that are not described. Only whole values are closed,
 * not the parts that `$ref`, `allOf` and the like join into one. A view or a config stays open,
 * since its `additionalProperties` describes every key.
 */
function closedWithin(schema) {
  const copy = { ...schema };
  if (schema.properties) copy.properties = mapValues(schema.properties, closed);
  if (schema.prefixItems) copy.prefixItems = schema.prefixItems.map(closed);
  if (schema.items) copy.items = closed(schema.items);
  if (schema.$defs) copy.$defs = mapValues(schema.$defs, closedWithin);
  for (const join of ["allOf", "anyOf", "oneOf"]) {
    if (schema[join]) copy[join] = schema[join].map(closedWithin);
  }
  return copy;
}

const closed = (schema) => ({ ...closedWithin(schema), unevaluatedProperties: false });

/** Gives a function from a schema, as the OpenAPI file would hold it, to its validator. */
function compiler(adaptFile, adaptRoot) {
  // Strict about unknown keywords, but not about styles that JSON Schema allows.
  const ajv = new Ajv2020({ strictTypes: false, strictTuples: false });
  addFormats(ajv);
  for (const [path, schema] of Object.entries(schemas)) ajv.addSchema(adaptFile(schema), path);
  const validators = new Map();
  return (schema) => {
    const key = JSON.stringify(schema);
    if (!validators.has(key)) validators.set(key, ajv.compile(adaptRoot(schema)));
    return validators.get(key);
  };
}

const unchanged = (schema) => schema;
export const compilePublished = compiler(unchanged, unchanged);
const compileClosed = compiler(closedWithin, closed);

function describeErrors(errors) {
  const lines = errors.map(
    ({ instancePath, message, params }) => `${instancePath} ${message} ${JSON.stringify(params)}`,
  );
  return [...new Set(lines)].join("\n");
}

/** `run` or `run#/$defs/ended` stands for that schema in protocol/schemas/. */
const schemaOf = (schema) =>
  typeof schema === "string" ? { $ref: `schemas/${schema.replace(/(?=#|$)/, ".json")}` } : schema;

/** Whether the schema, as it is published, takes the value. */
export const allows = (schema, value) => compilePublished(schemaOf(schema))(value);

/** Throws unless the value is valid, and the schema describes its every key. Gives the value. */
export function assertDescribed(schema, value, what = schema) {
  for (const compile of [compilePublished, compileClosed]) {
    const validate = compile(schemaOf(schema));
    if (validate(value)) continue;
    const shown = JSON.stringify(value)?.slice(0, 1000);
    assert.fail(`${what} breaks its schema: ${shown}\n${describeErrors(validate.errors)}`);
  }
  return value;
}

/** The operation for a request, and the values of its path. A fixed segment beats a parameter. */
export function findOperation(method, path) {
  const found = operations.flatMap((operation) => {
    const pattern = operation.path.replaceAll(".", "\\.").replace(/{(\w+)}/g, "(?<$1>[^/]+)");
    const match = operation.method === method && new RegExp(`^${pattern}$`).exec(path);
    return match ? [{ operation, values: { ...match.groups } }] : [];
  });
  return found.find(({ operation }) => operation.path === path) ?? found[0];
}

/** Parameters and headers travel as text. */
const typed = (schema, text) => (schema.type === "integer" && text !== "" ? Number(text) : text);

/** Throws unless the request is one that the OpenAPI file invites. */
export function assertRequest({ method, url, scheme, body }) {
  const found = findOperation(method, url.pathname);
  assert.ok(found, `${method} ${url.pathname} is not documented`);
  const { name, parameters, schemes, requestBody } = found.operation;

  const given = { path: found.values, query: Object.fromEntries(url.searchParams) };
  for (const [place, values] of Object.entries(given)) {
    for (const [key, text] of Object.entries(values)) {
      const parameter = parameters.find((each) => each.in === place && each.name === key);
      assert.ok(parameter, `the parameter ${key} of ${name} is not documented`);
      assertDescribed(parameter.schema, typed(parameter.schema, text), `${key} of ${name}`);
    }
  }

  assert.ok(schemes.includes(scheme), `${name} takes another token`);
  if (body === undefined) {
    assert.ok(!requestBody?.required, `${name} needs a body`);
  } else {
    assert.ok(requestBody, `${name} takes no body`);
    assertDescribed(requestBody.content["application/json"].schema, body, `the body of ${name}`);
  }
}

/** Throws unless the reply is one that the OpenAPI file promises. Gives its body. */
export function assertReply({ method, url }, { status, headers, text }) {
  const { NotFound, MethodNotAllowed, HeaderTooLarge } = openApi.components.responses;
  const operation = findOperation(method, url.pathname)?.operation;
  const own = operation?.responses ?? { 404: NotFound, 405: MethodNotAllowed };
  const response = { ...own, 431: HeaderTooLarge }[status];
  const what = `the ${status} of ${method} ${url.pathname}`;
  assert.ok(response, `${what} is not documented: ${text}`);

  for (const [name, header] of Object.entries(response.headers ?? {})) {
    const { required, schema } = resolved(header);
    assert.ok(headers.has(name) || !required, `${what} lacks the header ${name}`);
    if (headers.has(name)) assertDescribed(schema, typed(schema, headers.get(name)), name);
  }
  if (!response.content) {
    assert.equal(text, "", `${what} should have no body`);
    return undefined;
  }
  const type = headers.get("Content-Type")?.split(";")[0];
  assert.ok(response.content[type], `${what} is not documented as ${type}`);
  const body = type.endsWith("json") ? JSON.parse(text) : text;
  if (status >= 400) assert.equal(body.status, status, `${what} names another status`);
  return assertDescribed(response.content[type].schema, body, what);
}
