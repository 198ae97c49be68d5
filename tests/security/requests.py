"""The smallest request that an OpenAPI operation accepts."""

import re


def smallest(schema, document):
    if reference := schema.get("$ref"):
        return smallest(document["components"]["schemas"][reference.split("/")[-1]], document)
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return smallest(choices[0], document)
    if "const" in schema or "enum" in schema:
        return schema.get("const") or schema["enum"][0]
    match schema.get("type"):
        case "object":
            required = schema.get("required", [])
            return {name: smallest(schema["properties"][name], document) for name in required}
        case "array":
            items = schema.get("prefixItems") or [schema.get("items")] * schema.get("minItems", 0)
            return [smallest(item, document) for item in items]
        case "integer" | "number":
            return max(1, int(schema.get("minimum", 1)))
        case "boolean":
            return False
    return "x" * schema.get("minLength", 1)


def request_for(path, operation, document, values):
    """httpx's arguments. `values` fill the path's parameters, by name."""
    parameters = operation.get("parameters", [])
    made = {each["name"]: smallest(each["schema"], document) for each in parameters} | values

    def required(place):
        wanted = (each["name"] for each in parameters if each["in"] == place and each["required"])
        return {name: str(made[name]) for name in wanted}

    request = {"url": re.sub(r"{(\w+)}", lambda found: str(made[found[1]]), path)}
    request |= {"params": required("query"), "headers": required("header")}
    content = operation.get("requestBody", {}).get("content", {})
    if "application/json" in content:
        request["json"] = smallest(content["application/json"]["schema"], document)
    elif content:
        request["content"] = b"x"
    return request
