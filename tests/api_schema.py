"""Holding a server's answers to its own OpenAPI schema."""

from jsonschema import Draft202012Validator


def checked_against_the_schema(client):
    """The JSON addresses that have nothing to give. A field that the schema does not name is an error too."""
    schema, absent = client.get("/openapi.json").json(), set()
    for shape in schema["components"]["schemas"].values():
        shape["additionalProperties"] = False

    def listed(address, name):
        return client.get(address).json().get(name, [])

    choices = {
        "{outlet}": {each["outlet"] for each in listed("/outlets", "outlets")},
        "{measure}": {each["measure"]["name"] for each in listed("/measures/latest", "measures")},
        "{event}": {
            each["event"] for each in listed("/claims/latest", "claims") + listed("/events/latest?limit=3", "articles")
        },
    }
    for path, methods in schema["paths"].items():
        if not (content := methods["get"]["responses"]["200"]["content"].get("application/json")):
            continue
        validator = Draft202012Validator(schema | {"$ref": content["schema"]["$ref"]})
        blank = next((each for each in choices if each in path), "{id}")
        replies = [client.get(path.replace("{id}", "latest").replace(blank, each)) for each in choices.get(blank, [""])]
        if not (answers := [reply.json() for reply in replies if reply.status_code != 404]):
            absent.add(path)
        errors = [(each.json_path, each.message) for answer in answers for each in validator.iter_errors(answer)]
        assert errors == [], (path, errors[:3])
    return absent
