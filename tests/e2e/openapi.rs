//! The OpenAPI description says what the router does.

use std::collections::BTreeSet;
use std::fs;

use crate::harness::*;

/// A router cannot list its paths, so they are read from its source.
fn routed_paths() -> BTreeSet<String> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../server/src/gateway/http");
    let files = fs::read_dir(folder)
        .unwrap()
        .flat_map(|file| fs::read_to_string(file.unwrap().path()));
    let source = String::from_iter(files);
    let paths = source
        .split(".route(")
        .skip(1)
        .map(|call| call.split('"').nth(1).unwrap());
    paths
        .filter(|path| !["/ws", "/room/{id}"].contains(path))
        .map(str::to_owned)
        .collect()
}

#[test]
fn it_has_every_path_and_method_and_says_which_need_a_token() {
    let server = Server::start();
    let description = server.get("/api/openapi.json").json();
    let paths = description["paths"].as_object().unwrap();
    assert_eq!(BTreeSet::from_iter(paths.keys().cloned()), routed_paths());

    // The fields that any route requires, so that none refuses before it asks who is calling.
    let body = json!({
        "name": "", "password": "", "new_password": "", "player": "", "text": "", "kind": "ban", "subject": "",
        "number": 1, "round": 1, "scores": [1, 0], "system": "swiss", "settings": {},
        "endpoint": "", "keys": {"p256dh": "", "auth": ""}, "language": "en",
    });
    for (path, operations) in paths {
        for method in ["get", "post", "put", "delete"] {
            let address = path.replace(['{', '}'], "") + "?title=x";
            let answer = server.request(&method.to_uppercase(), &address, &[], body.to_string());
            let operation = &operations[method];
            assert_eq!(
                answer.status != 405,
                operation.is_object(),
                "{method} {path}"
            );
            let wants_token = answer.status == 401 && answer.json()["code"] == "bad_token";
            assert_eq!(
                wants_token,
                operation["security"] == json!([{"token": []}]),
                "{method} {path}: {}",
                answer.text()
            );
        }
    }
}

#[test]
fn each_read_answers_with_the_fields_that_it_promises() {
    let server = Server::start();
    let description = server.get("/api/openapi.json").json();
    let token = server.register("Ann");
    let mut checked = 0;
    for (path, operations) in description["paths"].as_object().unwrap() {
        let address = path
            .replace("{name}", "Ann")
            .replace("{rule}", "renju")
            .replace("{id}", "x");
        let schema =
            &operations["get"]["responses"]["200"]["content"]["application/json"]["schema"];
        let answer = server.call(&token, &format!("GET {address}"), Value::Null);
        if let (Some(name), 200) = (schema["$ref"].as_str(), answer.status) {
            let (schema, answer) = (description.pointer(&name[1..]).unwrap(), answer.json());
            for field in answer.as_object().unwrap().keys() {
                assert!(
                    schema["properties"].get(field).is_some(),
                    "{path} has {field}"
                );
            }
            for field in schema["required"].as_array().into_iter().flatten() {
                assert!(
                    answer.get(field.as_str().unwrap()).is_some(),
                    "{path} lacks {field}"
                );
            }
            checked += 1;
        }
    }
    assert!(checked > 15, "{checked}");
}
